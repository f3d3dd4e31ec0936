/** Sets a compiled kernel's arguments from Java objects, and copies its results back. */
package org.jvm2spirv.core.binding;
