package com.aparapi;

import com.aparapi.device.Device;
import com.aparapi.internal.kernel.KernelDeviceProfile;
import com.aparapi.internal.kernel.KernelManager;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.WeakHashMap;
import org.jvm2spirv.core.Fallback;
import org.jvm2spirv.core.LaunchProfile;

/** Prints what the properties of {@link Config} ask for. */
final class Reporting {
  private static final boolean SHOWS_LAUNCHES =
      Config.enableVerboseJNI || Config.enableVerboseJNIOpenCLResourceTracking;

  static final boolean IS_WANTED =
      SHOWS_LAUNCHES
          || Config.enableExecutionModeReporting
          || Config.enableShowGeneratedOpenCL
          || Config.enableProfilingCSV
          || Config.dumpProfileOnExecution;

  private static final String CSV_HEADER =
      "kernel,compile ns,marshal ns,upload ns,kernel ns,download ns,total ns,bytes up,bytes down\n";

  private static final Set<Class<?>> WARNED = weakSet();
  private static final Set<Class<?>> SHOWN = weakSet();

  static {
    if (Config.dumpProfilesOnExit) {
      Runtime.getRuntime().addShutdownHook(new Thread(Reporting::printSummary));
    }
  }

  private Reporting() {}

  /** The launch is null for a Java device. */
  static void executed(
      Kernel kernel, Device device, KernelDeviceProfile times, LaunchProfile launch) {
    String name = kernel.getClass().getName();
    if (Config.enableExecutionModeReporting) {
      System.out.println(name + " ran on " + device.getShortDescription());
    }
    if (Config.dumpProfileOnExecution) {
      System.out.println(
          name + ":\n" + KernelDeviceProfile.getTableHeader() + "\n" + times.getLastAsTableRow());
    }
    if (launch == null) {
      return;
    }
    if (SHOWS_LAUNCHES) {
      System.err.println(name + ": " + launch);
    }
    if (Config.enableShowGeneratedOpenCL && SHOWN.add(kernel.getClass())) {
      System.out.println(
          "No OpenCL C is generated. To see the kernel's code: jvm2spirv -cp '"
              + System.getProperty("java.class.path")
              + "' '"
              + name
              + "' --emit=llvm -o -");
    }
    if (Config.enableProfilingCSV) {
      appendCsvRow(name, launch);
    }
  }

  /** Warns, once for each class, that the execution mode has no device of its own. */
  static void warnOfOtherType(Kernel kernel, String reason, Device device) {
    if (WARNED.add(kernel.getClass())) {
      String warning =
          kernel.getClass().getName() + " runs on " + device.getShortDescription() + ": " + reason;
      System.getLogger(Fallback.LOGGER).log(System.Logger.Level.WARNING, warning);
    }
  }

  private static synchronized void appendCsvRow(String name, LaunchProfile launch) {
    Path file = Path.of("aparapi-profile-" + ProcessHandle.current().pid() + ".csv");
    String row =
        String.format(
            Locale.ROOT,
            "%s,%d,%d,%d,%d,%d,%d,%d,%d\n",
            name,
            launch.compileNanos(),
            launch.marshalNanos(),
            launch.uploadNanos(),
            launch.kernelNanos(),
            launch.downloadNanos(),
            launch.totalNanos(),
            launch.bytesUploaded(),
            launch.bytesDownloaded());
    try {
      Files.writeString(
          file,
          Files.exists(file) ? row : CSV_HEADER + row,
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write the profile " + file.toAbsolutePath(), e);
    }
  }

  private static void printSummary() {
    StringBuilder summary = new StringBuilder();
    KernelManager.instance().reportProfilingSummary(summary);
    System.out.print(summary);
  }

  private static Set<Class<?>> weakSet() {
    return Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  }
}
