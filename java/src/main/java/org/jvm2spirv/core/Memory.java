package org.jvm2spirv.core;

/** Off-heap bytes that stay on a device between launches. A kernel reaches one as a buffer. */
public final class Memory {}
