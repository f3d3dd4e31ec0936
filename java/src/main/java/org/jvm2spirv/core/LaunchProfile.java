package org.jvm2spirv.core;

/**
 * What one launch cost, over all of its passes. Times are in nanoseconds.
 *
 * @param compileNanos compiling and building; 0 where the kernel was ready
 * @param marshalNanos gathering objects into columns and scattering them back
 * @param totalNanos the whole call
 */
public record LaunchProfile(
    long compileNanos,
    long marshalNanos,
    long uploadNanos,
    long kernelNanos,
    long downloadNanos,
    long totalNanos,
    long bytesUploaded,
    long bytesDownloaded) {}
