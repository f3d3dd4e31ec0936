package com.aparapi.annotation;

import java.lang.annotation.Documented;

/** Marks an API that may still change. */
@Documented
public @interface Experimental {}
