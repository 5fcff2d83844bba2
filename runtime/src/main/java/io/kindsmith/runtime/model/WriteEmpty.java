package io.kindsmith.runtime.model;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a field that holds one of fabric8's classes, which leave out every empty list and map, and names those that the
 * schema requires. They are written even when empty, as Go writes them; the server would refuse the object otherwise.
 *
 * <p>A path is field names with dots between them, from the marked field's value. A list stands for each of its items,
 * and {@code *} for each value of a map. For generated code.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
@JacksonAnnotationsInside
@Serializers.ForWriteEmpty
public @interface WriteEmpty {
    /** The paths of the required lists. */
    String[] lists() default {};

    /** The paths of the required maps. */
    String[] maps() default {};
}
