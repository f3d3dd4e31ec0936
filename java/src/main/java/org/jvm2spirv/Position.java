package org.jvm2spirv;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Fixes the place of a field in the elements of a {@code StructArray}, which are then laid out as a
 * C compiler lays out a struct with the same members in the same order.
 *
 * <p>The positions of a class, inherited fields included, run from 0 with no gap and no repeat.
 * Once one field has a position, every field that takes bytes needs one.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.RECORD_COMPONENT})
public @interface Position {
  /** {@return the field's place among the members, from 0} */
  int value();
}
