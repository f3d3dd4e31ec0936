package org.jvm2spirv.core.sites;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.core.FailedWorkItem;
import org.jvm2spirv.core.jni.Outcome;
import org.jvm2spirv.core.json.JsonObject;
import org.jvm2spirv.core.json.JsonParser;
import org.jvm2spirv.core.reflect.ClassCatalog;

class SitesTest implements KernelObjects {
  private final Error kept = new Error("kept");

  @Override
  public Object atStep(int step) {
    return kept;
  }

  @Override
  public Object withHandle(int handle) {
    return "row " + handle;
  }

  private Object evaluate(String recipe, long... words) {
    return new Recipe(words, this, new ClassCatalog())
        .evaluate(JsonParser.parse(recipe.replace('\'', '"')));
  }

  private Throwable failure(String recipe, int dimensions, long... record) {
    String site = "{'words':" + (record.length - 4) + ",'recipe':" + recipe + "}";
    Sites sites = new Sites(List.of(JsonObject.parse(site.replace('\'', '"'))), new ClassCatalog());
    Outcome outcome = new Outcome(record, null, false, 1, 0, 0, 0, 0, 0, false);
    return assertThrows(Throwable.class, () -> sites.report(outcome, dimensions, this));
  }

  @Test
  void text() {
    assertEquals(
        "100% A true row 9 null",
        evaluate(
            "{'concat':['100% ',{'word':0,'type':'char'},' ',{'word':1,'type':'boolean'},' ',"
                + "{'word':2,'type':'handle'},' ',null]}",
            65, 1, 9));
    assertEquals("ff", evaluate("{'format':['%x',{'word':0,'type':'byte'}]}", -1));
    assertEquals(1.5f, evaluate("{'word':0,'type':'float'}", Float.floatToRawIntBits(1.5f)));
    assertEquals("b", evaluate("{'choice':0,'cases':{'3':'a','-1':'b'}}", -1));
  }

  @Test
  void castMessagesAreTheJvms() {
    for (Object value : List.of("text", this, new int[0], new SitesTest[0])) {
      assertEquals(
          assertThrows(ClassCastException.class, () -> ((Integer) value).intValue()).getMessage(),
          CastMessage.of(value.getClass(), Integer.class));
      assertEquals(
          assertThrows(ClassCastException.class, () -> ((Sites) value).hashCode()).getMessage(),
          CastMessage.of(value.getClass(), Sites.class));
    }
  }

  @Test
  void anExceptionHasItsClassMessageFramesAndWorkItem() {
    Throwable thrown =
        failure(
            "{'new':'java/io/IOException','descriptor':'(Ljava/lang/String;)V','arguments':[{'concat':['at"
                + " ',{'word':0,'type':'long'}]}],'trace':"
                + "[{'class':'a.B','method':'f','file':'B.java','line':7},{'class':'a.B','method':'run'}]}",
            2,
            0,
            4,
            5,
            0,
            42);
    assertEquals(IOException.class, thrown.getClass());
    assertEquals("at 42", thrown.getMessage());
    assertEquals("a.B.f(B.java:7)", thrown.getStackTrace()[0].toString());
    assertEquals("a.B.run(Unknown Source)", thrown.getStackTrace()[1].toString());
    assertEquals("thrown by work-item (4, 5)", thrown.getSuppressed()[0].getMessage());
  }

  @Test
  void anExceptionThatIsThrownAgainHasOnlyItsLatestWorkItem() {
    assertSame(kept, failure("{'object':1}", 1, 0, 4, 0, 0));
    assertSame(kept, failure("{'object':1}", 1, 0, 6, 0, 0));
    assertEquals(1, kept.getSuppressed().length);
    assertArrayEquals(new int[] {6}, FailedWorkItem.of(kept));
  }
}
