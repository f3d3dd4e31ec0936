/** Gives rows and handles to the objects that a kernel reaches through arrays. */
package org.jvm2spirv.core.tables;
