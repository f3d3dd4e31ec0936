/** Answers the compiler's reach from live objects, and checks that answer on each launch. */
package org.jvm2spirv.core.shape;
