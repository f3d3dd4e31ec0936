/** How a class lies in the columns of a struct array, by the rule in docs/interface.md. */
package org.jvm2spirv.core.structs;
