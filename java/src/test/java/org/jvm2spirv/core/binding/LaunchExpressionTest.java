package org.jvm2spirv.core.binding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.jvm2spirv.core.WorkRange;
import org.jvm2spirv.core.json.JsonParser;

class LaunchExpressionTest {
  private static long evaluate(String json) {
    return new LaunchExpression(WorkRange.of(10, 20), 64, String::length)
        .evaluate(JsonParser.parse(json.replace('\'', '"')));
  }

  @Test
  void leavesAndOperators() {
    assertEquals(
        3 + 20 + 9 + 64,
        evaluate("['add',['argument','abc'],['globalSize',1],['last',0],['localSize',0]]"));
    assertEquals(-1, evaluate("['signed',255,8]"));
    assertEquals(255, evaluate("['unsigned',-1,8]"));
    assertEquals(7, evaluate("['select',['less',1,2],7,['div',1,0]]"));
  }

  @Test
  void overflowHasNoValue() {
    assertThrows(ArithmeticException.class, () -> evaluate("['shl',3,62]"));
    assertThrows(ArithmeticException.class, () -> evaluate("['mul',4294967296,4294967296]"));
  }
}
