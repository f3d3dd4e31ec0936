package org.jvm2spirv.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.aparapi.Kernel;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A volatile field orders the accesses around it. */
class VolatileTest {
  @Test
  void whoeverSeesTheFlagSeesWhatWasWrittenBeforeIt() {
    Publishing kernel = new Publishing();
    kernel.execute(kernel.seen.length);
    kernel.dispose();
    assertTrue(kernel.mailbox.ready);
    assertEquals(2.5, Publishing.lastWeight);
    assertEquals(42, kernel.seen[0]);
    assertTrue(IntStream.of(kernel.seen).allMatch(value -> value == 42 || value == -1));
  }

  static final class Mailbox {
    int letter;
    volatile boolean ready;
  }

  static final class Publishing extends Kernel {
    static volatile double lastWeight;
    final Mailbox mailbox = new Mailbox();
    final int[] seen = new int[1 << 16];

    @Override
    public void run() {
      int i = getGlobalId();
      if (i == 0) {
        mailbox.letter = 42;
        mailbox.ready = true;
        lastWeight = 2.5;
      }
      seen[i] = mailbox.ready ? mailbox.letter : -1;
    }
  }
}
