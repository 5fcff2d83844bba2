package io.kindsmith.runtime.copy;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code public static T name(T source)} method as the way to copy a {@code T} and its subtypes. The generated
 * {@code DeepCopy} calls it, never with null. It may be in any public class of the module, or in {@code T} itself.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface CopyMethod {}
