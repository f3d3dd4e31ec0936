package org.jvm2spirv.core.jni;

/**
 * An OpenCL platform.
 *
 * @param problem why it shows no device; empty if it has one
 */
public record NativePlatform(
    int index, String name, String vendor, String version, String problem) {}
