package com.aparapi.compat;

import static org.junit.jupiter.api.Assertions.*;

import com.aparapi.ProfileReport;
import com.aparapi.device.Device;
import com.aparapi.device.JavaDevice;
import com.aparapi.exception.CompileFailedException;
import com.aparapi.internal.kernel.KernelDeviceProfile;
import com.aparapi.internal.kernel.KernelManager;
import com.aparapi.internal.kernel.KernelProfile;
import com.aparapi.internal.kernel.ProfilingEvent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(FreshManager.class)
class ProfileReportTest {
  private final Numbering kernel = new Numbering();

  @ParameterizedTest
  @EnumSource
  void theGettersAgreeWithTheReportAndTheClock(Target target) {
    Device device = target.device();
    assertNull(kernel.getProfileReportLastThread(device));
    assertNull(kernel.getProfileReportCurrentThread(device));
    assertEquals(Double.NaN, kernel.getExecutionTime());
    target.take(kernel);
    double sum = 0;
    long start = System.nanoTime();
    for (int run = 1; run <= 5; run++) {
      ProfileReport report = kernel.execute(8).getProfileReportLastThread(device).get();
      assertEquals(run, report.getReportId());
      assertEquals(report.getExecutionTime(), kernel.getExecutionTime());
      assertEquals(report.getConversionTime(), kernel.getConversionTime());
      assertTrue(report.getExecutionTime() > report.getConversionTime());
      sum += report.getExecutionTime();
    }
    assertTrue(sum <= (System.nanoTime() - start) / 1e6);
    assertEquals(sum, kernel.getAccumulatedExecutionTime(), 1e-10);
    assertEquals(sum, kernel.getAccumulatedExecutionTimeCurrentThread(device), 1e-10);
    assertEquals(sum, new Numbering().getAccumulatedExecutionTimeAllThreads(device), 1e-10);

    StringBuilder usage = new StringBuilder();
    KernelManager.instance().reportDeviceUsage(usage, true);
    assertTrue(usage.toString().contains("Numbering:\n\tusing " + device.getShortDescription()));
  }

  @Test
  void anObserverGetsEachThreadsReportsInPlaceOfTheGetters() throws InterruptedException {
    List<ProfileReport> reports = new ArrayList<>();
    kernel.registerProfileReportObserver(
        (type, device, report) -> reports.add(report.get().clone()));
    kernel.execute(8);
    Thread other = new Thread(() -> kernel.execute(8));
    other.start();
    other.join();
    kernel.execute(8);
    assertEquals(List.of(1L, 1L, 2L), reports.stream().map(ProfileReport::getReportId).toList());
    assertEquals(other.getId(), reports.get(1).getThreadId());
    assertEquals(Target.openCl(), reports.get(1).getDevice());
    assertEquals(Numbering.class, reports.get(1).getKernelClass());
    assertNull(kernel.getProfileReportCurrentThread(Target.openCl()));
    kernel.registerProfileReportObserver(null);
    assertEquals(2, kernel.getProfileReportCurrentThread(Target.openCl()).get().getReportId());
  }

  @Test
  void compilingTakesTimeButIsNoExecution() throws CompileFailedException {
    kernel.compile(Target.openCl());
    assertTrue(kernel.getAccumulatedExecutionTimeCurrentThread(Target.openCl()) > 0);
    assertArrayEquals(new int[8], kernel.out);
    assertEquals(
        1, kernel.execute(8).getProfileReportLastThread(Target.openCl()).get().getReportId());
  }

  @Test
  void aReportGivesTheTimesBetweenStages() {
    ProfileReport report = new ProfileReport(1, Numbering.class, JavaDevice.THREAD_POOL);
    report.setProfileReport(
        9,
        new long[] {
          1_000_000, 2_000_000, 4_000_000, 8_000_000, 16_000_000, 32_000_000, 64_000_000
        });
    ProfileReport clone = report.clone();
    report.setProfileReport(10, new long[7]);
    assertEquals(0, clone.getElapsedTime(0));
    assertEquals(4, clone.getElapsedTime(3));
    assertEquals(6, clone.getElapsedTime(1, 3));
    assertEquals(31, clone.getConversionTime());
    assertEquals(63, clone.getExecutionTime());
    assertEquals("EXECUTED", clone.getStageName(clone.getNumberOfStages() - 1));
  }

  @Test
  void eventsMaySkipStages() {
    KernelDeviceProfile profile =
        new KernelDeviceProfile(
            new KernelProfile(Numbering.class), Numbering.class, JavaDevice.THREAD_POOL);
    profile.onEvent(ProfilingEvent.START);
    assertNull(profile.getReportLastThread());
    profile.onEvent(ProfilingEvent.EXECUTED);
    assertEquals(0, profile.getReportLastThread().get().getConversionTime());
    assertEquals(
        profile.getCumulativeElapsedTimeAllGlobal(),
        profile.getElapsedTimeCurrentThread(ProfilingEvent.EXECUTED.ordinal()));
  }
}
