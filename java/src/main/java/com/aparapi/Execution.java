package com.aparapi;

import org.jvm2spirv.core.WorkRange;

/**
 * One call of {@code execute}.
 *
 * @param entry the object that has the method: the kernel, or a {@link Kernel.Entry} of it
 * @param items the range as it was at the call, with its groups
 */
record Execution(
    Kernel kernel, Object entry, String method, Range range, WorkRange items, int passes) {}
