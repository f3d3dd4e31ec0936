package org.jvm2spirv.core.json;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JsonTest {
  @Test
  void anyJavaNameSurvivesAsAscii() {
    String name = "a\"b\\c\n\0é名" + (char) 0xd800;
    Object value =
        Map.of(name, Arrays.asList(name, Long.MIN_VALUE, true, null, List.of(), Map.of()));
    String text = JsonWriter.write(value);
    assertTrue(text.chars().allMatch(c -> c >= ' ' && c <= '~'), text);
    assertEquals(value, JsonParser.parse(text));
  }

  @Test
  void readsSpaceAndShortEscapes() {
    assertEquals(List.of("\t/\n", -3L), JsonParser.parse(" [\n \"\\t\\/\\n\" , -3 ]\n"));
  }

  @Test
  void absentKeysHaveTheInterfaceDefaults() {
    JsonObject empty = JsonObject.parse("{}");
    assertEquals(-1, empty.index("object"));
    assertEquals(0, empty.number("dimension"));
    assertEquals("", empty.text("field"));
    assertFalse(empty.flag("reads"));
    assertEquals(List.of(), empty.object("reach").objects("steps"));
  }

  @Test
  void refusesMalformedText() {
    for (String text : List.of("", "{", "[1,]", "{\"a\" 1}", "\"a", "1 2", "\"\\q\"", "-", "1.5")) {
      assertThrows(IllegalArgumentException.class, () -> JsonParser.parse(text), text);
    }
  }
}
