package org.jvm2spirv;

import java.time.Duration;
import java.util.Locale;

/**
 * What one launch cost.
 *
 * @param name the class of the lambda
 * @param device where it ran
 * @param compile compiling and building; zero where the kernel was ready
 * @param upload copying to the device
 * @param kernel running
 * @param download copying back
 * @param total the whole launch, with gathering and scattering the fields of objects
 * @param bytesUploaded how much went to the device
 * @param bytesDownloaded how much came back
 */
public record Profile(
    String name,
    String device,
    Duration compile,
    Duration upload,
    Duration kernel,
    Duration download,
    Duration total,
    long bytesUploaded,
    long bytesDownloaded) {

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s on %s: %.3f ms (compile %.3f, upload %.3f, kernel %.3f, download %.3f),"
            + " %d bytes up, %d down",
        name,
        device,
        millis(total),
        millis(compile),
        millis(upload),
        millis(kernel),
        millis(download),
        bytesUploaded,
        bytesDownloaded);
  }

  private static double millis(Duration duration) {
    return duration.toNanos() / 1e6;
  }
}
