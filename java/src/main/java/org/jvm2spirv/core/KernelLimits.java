package org.jvm2spirv.core;

/**
 * What a driver says of a compiled kernel.
 *
 * @param observesGroup the kernel has a barrier or local memory, or asks about its group; if not,
 *     its result does not depend on the group size
 */
public record KernelLimits(
    int maxGroupSize,
    int preferredGroupMultiple,
    long localMemoryBytes,
    long privateMemoryBytes,
    boolean observesGroup) {}
