package io.kindsmith.runtime.copy;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Promises that a value never changes, so that a deep copy shares it with its source. On a type, the promise covers
 * its subtypes too; on a field, it covers whatever the field holds. Nothing checks it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.FIELD})
public @interface Immutable {}
