/** Turns a kernel's failure and print records into exceptions and text. */
package org.jvm2spirv.core.sites;
