package io.kindsmith.runtime.model;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has Jackson 2 or 3 read a kind's class from its fields. Without this the class inherits the deserializer of fabric8's
 * {@code HasMetadata}, which picks a class by the object's kind. For generated code.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@JacksonAnnotationsInside
@com.fasterxml.jackson.databind.annotation.JsonDeserialize
@tools.jackson.databind.annotation.JsonDeserialize
public @interface ReadAsDeclared {}
