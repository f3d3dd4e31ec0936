/**
 * Writes random kernels, runs them on a device and on the JVM, and shrinks those that differ.
 * {@link org.jvm2spirv.fuzz.Fuzz} is the command; docs/fuzzing.md describes it.
 */
package org.jvm2spirv.fuzz;
