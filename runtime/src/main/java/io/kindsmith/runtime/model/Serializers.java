package io.kindsmith.runtime.model;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import io.kindsmith.runtime.internal.json.EmptyFields;
import io.kindsmith.runtime.internal.json.Jackson2FillingSerializer;
import io.kindsmith.runtime.internal.json.Jackson2StringSerializer;
import io.kindsmith.runtime.internal.json.Jackson3FillingSerializer;
import io.kindsmith.runtime.internal.json.Jackson3StringSerializer;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Names this package's serializers to both Jacksons. The JVM ignores the annotation of one that is missing, but javac
 * warns of it, so the annotations are here, where the compiler of a user's code does not look.
 */
final class Serializers {
    private Serializers() {}

    /** Writes an enum that lies outside a model. {@code @JsonValue} would ask every constant, and fail on UNRECOGNIZED. */
    @Retention(RetentionPolicy.RUNTIME)
    @JacksonAnnotationsInside
    @com.fasterxml.jackson.databind.annotation.JsonSerialize(using = Jackson2OpenEnum.class)
    @tools.jackson.databind.annotation.JsonSerialize(using = Jackson3OpenEnum.class)
    @interface ForOpenEnum {}

    /** Carries out {@link WriteEmpty}. */
    @Retention(RetentionPolicy.RUNTIME)
    @JacksonAnnotationsInside
    @com.fasterxml.jackson.databind.annotation.JsonSerialize(using = Jackson2WriteEmpty.class)
    @tools.jackson.databind.annotation.JsonSerialize(using = Jackson3WriteEmpty.class)
    @interface ForWriteEmpty {}

    private static EmptyFields places(WriteEmpty annotation) {
        return new EmptyFields(annotation.lists(), annotation.maps());
    }

    static final class Jackson2OpenEnum extends Jackson2StringSerializer<OpenEnum> {
        Jackson2OpenEnum() {
            super(OpenEnum::value);
        }
    }

    static final class Jackson3OpenEnum extends Jackson3StringSerializer<OpenEnum> {
        Jackson3OpenEnum() {
            super(OpenEnum::value);
        }
    }

    static final class Jackson2WriteEmpty extends Jackson2FillingSerializer<WriteEmpty> {
        Jackson2WriteEmpty() {
            super(WriteEmpty.class, Serializers::places);
        }
    }

    static final class Jackson3WriteEmpty extends Jackson3FillingSerializer<WriteEmpty> {
        Jackson3WriteEmpty() {
            super(WriteEmpty.class, Serializers::places);
        }
    }
}
