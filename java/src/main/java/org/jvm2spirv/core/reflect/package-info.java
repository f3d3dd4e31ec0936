/** Classes, their bytes and their fields, as the compiler names them. */
package org.jvm2spirv.core.reflect;
