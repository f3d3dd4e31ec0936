/** Compiles a kernel class once for each shape, and keeps the results. */
package org.jvm2spirv.core.variants;
