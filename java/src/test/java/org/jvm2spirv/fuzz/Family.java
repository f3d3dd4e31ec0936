package org.jvm2spirv.fuzz;

import java.util.List;
import java.util.stream.Stream;
import org.jvm2spirv.fuzz.fixture.BatchKernel;
import org.jvm2spirv.fuzz.fixture.FuzzKernel;
import org.jvm2spirv.fuzz.fixture.GroupKernel;
import org.jvm2spirv.fuzz.fixture.LoopKernel;

/**
 * The kinds of program. A driver's build costs far more than a small kernel adds to it, so most
 * kernels share a program. Plain ones run alone, as the launch-time optimisations want them.
 */
enum Family {
  LANGUAGE(BatchKernel.class, 20, 14),
  GROUP(GroupKernel.class, 4, 12),
  PLAIN(LoopKernel.class, 1, 8);

  /** The families of successive programs: a hundred kernels. */
  private static final List<Family> CYCLE =
      Stream.of(
              List.of(LANGUAGE, PLAIN, GROUP, PLAIN),
              List.of(LANGUAGE, PLAIN, GROUP, PLAIN),
              List.of(LANGUAGE, PLAIN, GROUP, PLAIN),
              List.of(LANGUAGE, PLAIN, PLAIN))
          .flatMap(List::stream)
          .toList();

  final Class<? extends FuzzKernel> superclass;
  final int kernels;

  /** The mean number of rules in a kernel, leaves apart. */
  final int size;

  Family(Class<? extends FuzzKernel> superclass, int kernels, int size) {
    this.superclass = superclass;
    this.kernels = kernels;
    this.size = size;
  }

  static Family of(int programNumber) {
    return CYCLE.get(programNumber % CYCLE.size());
  }

  String startSymbol(long seed) {
    return switch (this) {
      case LANGUAGE -> "language-kernel";
      case GROUP -> "group-kernel";
      case PLAIN -> "plain-kernel-" + LoopKernel.dimensions(seed);
    };
  }
}
