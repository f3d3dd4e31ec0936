/** The JSON that passes between the host and the compiler. */
package org.jvm2spirv.core.json;
