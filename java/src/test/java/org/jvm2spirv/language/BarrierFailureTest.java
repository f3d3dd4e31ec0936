package org.jvm2spirv.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.aparapi.Kernel;
import com.aparapi.Range;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.jvm2spirv.differential.Twins;

/** A work-item that fails among barriers neither hangs its group nor spoils the next run. */
class BarrierFailureTest {
  private static final int GROUP = 16;
  private static final int ITEMS = 4 * GROUP;
  private static final Range RANGE = Range.create(ITEMS, GROUP);

  /** Where the chosen work-items fail. */
  enum Place {
    BEFORE_ANY_BARRIER,
    IN_THE_BOUND_OF_A_BARRIER_LOOP,
    IN_A_BARRIER_LOOP,
    IN_A_LOOP_THAT_ONLY_THE_LOAD_ENDS,
    IN_LOCAL_MEMORY,
    BY_THROW,
    AFTER_THE_LAST_BARRIER
  }

  @ParameterizedTest
  @EnumSource(Place.class)
  @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void failsAndRecovers(Place place) {
    int[][] victims = {{0, 1}, {GROUP + 5, GROUP + 6}, {GROUP, 2 * GROUP}, {0, ITEMS}};
    try (Twins<Reduction> twins = new Twins<>(Reduction::new)) {
      for (int[] span : victims) {
        assertFalse(twins.check(RANGE, kernel -> kernel.arm(place, span[0], span[1])).isEmpty());
        assertEquals(Map.of(), twins.check(RANGE, kernel -> kernel.arm(place, 0, 0)));
      }
    }
  }

  static final class Reduction extends Kernel {
    @Local final int[] tile = new int[GROUP];
    final int[] ones = {1};
    final int[] sums = new int[ITEMS];
    int place;
    int first;
    int end;

    void arm(Place where, int firstVictim, int endOfVictims) {
      place = where.ordinal();
      first = firstVictim;
      end = endOfVictims;
      Arrays.fill(sums, 0);
    }

    /** Zero, or an index far outside any array. */
    private int trap(Place where) {
      int id = getGlobalId();
      return place == where.ordinal() && id >= first && id < end ? 1 << 28 : 0;
    }

    @Override
    public void run() {
      int lane = getLocalId();
      tile[lane] = getGlobalId() * ones[trap(Place.BEFORE_ANY_BARRIER)];
      int start = GROUP / 2 * ones[trap(Place.IN_THE_BOUND_OF_A_BARRIER_LOOP)];
      for (int stride = start; stride != 0; stride /= 2) {
        localBarrier();
        step(lane, stride);
      }
      localBarrier();
      sums[getGlobalId()] = tile[0] + ones[trap(Place.AFTER_THE_LAST_BARRIER)];
    }

    private void step(int lane, int stride) {
      int scale = ones[stride == 2 ? trap(Place.IN_A_BARRIER_LOOP) : 0];
      for (int left = 3; left != 0; ) {
        left -= ones[trap(Place.IN_A_LOOP_THAT_ONLY_THE_LOAD_ENDS)];
      }
      if (stride == 4 && trap(Place.BY_THROW) != 0) {
        throw new IllegalStateException("lane " + lane);
      }
      int own = tile[lane + trap(Place.IN_LOCAL_MEMORY)];
      if (lane < stride) {
        tile[lane] = own + scale * tile[lane + stride];
      }
    }
  }
}
