package org.jvm2spirv.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.jvm2spirv.fuzz.grammar.Code;
import org.jvm2spirv.fuzz.grammar.Grammar;

class ShrinkerTest {
  private final Grammar grammar = new Grammar(Set.of());

  @Test
  void aSeedDecidesTheProgram() {
    String source = Program.generate(grammar, 5, 0).source();
    assertEquals(source, Program.generate(new Grammar(Set.of()), 5, 0).source());
    assertNotEquals(source, Program.generate(grammar, 6, 0).source());
  }

  @Test
  void keepsLittleButWhatShowsTheFault() {
    Code large = Program.generate(grammar, 5, 0).kernels();
    Predicate<Code> hasLoop = code -> code.inPlace().contains("for (");
    assertTrue(hasLoop.test(large) && large.inPlace().length() > 5000);

    Code small = new Shrinker(grammar, hasLoop).shrink(large);
    assertTrue(hasLoop.test(small));
    assertEquals(1, small.children().size());
    assertTrue(small.inPlace().length() < 400, small.inPlace());
  }
}
