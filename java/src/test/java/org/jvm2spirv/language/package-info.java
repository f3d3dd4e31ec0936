/** Directed tests of the Java language on a device, for what random kernels cover badly. */
package org.jvm2spirv.language;
