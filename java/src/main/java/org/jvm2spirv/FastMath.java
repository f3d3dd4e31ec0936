package org.jvm2spirv;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Trades Java's exact floating point for speed in the annotated method, or in every method and
 * lambda of the annotated class. The device may then fuse a multiply with an add, reorder sums,
 * flush denormals and use quicker approximations. {@code -Djvm2spirv.fastMath=true} does the same
 * for every kernel.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface FastMath {}
