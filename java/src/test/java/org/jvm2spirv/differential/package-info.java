/**
 * Runs a kernel on the JVM and on a device, and says how the two differ. Nothing here needs JUnit,
 * so that it also runs on a machine that has only a small Java runtime.
 */
package org.jvm2spirv.differential;
