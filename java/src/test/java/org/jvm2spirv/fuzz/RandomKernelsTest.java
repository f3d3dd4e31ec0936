package org.jvm2spirv.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.jvm2spirv.fuzz.Trials.Verdict;
import org.jvm2spirv.fuzz.grammar.Grammar;

class RandomKernelsTest {
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  @Test
  void hundredsAgreeWithTheJvm() throws IOException {
    check(1, 300);
  }

  @Test
  @Tag("soak")
  void thousandsAgreeWithTheJvm() throws IOException {
    check(2, 10_000);
  }

  private void check(long seed, int kernels) throws IOException {
    Campaign campaign = new Campaign(new Grammar(Set.of()), seed, folder);
    campaign.writeKernels(kernels);
    System.out.println(campaign.coverage());
    assertEquals(List.of(), campaign.coverage().missing());
    List<Verdict> failures = campaign.run(Runtime.getRuntime().availableProcessors());
    if (!failures.isEmpty()) {
      fail(campaign.shrink(failures.get(0), Duration.ofMinutes(2)));
    }
  }
}
