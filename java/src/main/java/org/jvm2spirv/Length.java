package org.jvm2spirv;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a primitive array field a part of each element of a {@code StructArray}, as {@code float
 * weights[4]} is a part of a C struct. An array field without it stays on the host.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.RECORD_COMPONENT})
public @interface Length {
  /** {@return the length of the array in every element, at least 1} */
  int value();
}
