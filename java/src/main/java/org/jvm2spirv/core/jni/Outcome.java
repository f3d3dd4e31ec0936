package org.jvm2spirv.core.jni;

/**
 * How a launch ended, and what it cost over all of its passes. Times are in nanoseconds.
 *
 * @param failure null, or the site, the three global ids and then the site's words
 * @param output null, or for each print its site and its words. Only whole prints are there; {@code
 *     outputLost} says that more did not fit
 * @param passes how many ran, which is fewer than were asked for after a failure or a cancel
 * @param kernelNanos from the device's events if the launch was timed, else from the host's clock
 * @param inPlace whether the device worked in the heap arrays themselves
 */
public record Outcome(
    long[] failure,
    long[] output,
    boolean outputLost,
    int passes,
    long uploadNanos,
    long kernelNanos,
    long downloadNanos,
    long bytesUploaded,
    long bytesDownloaded,
    boolean inPlace) {}
