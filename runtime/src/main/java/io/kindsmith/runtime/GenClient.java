package io.kindsmith.runtime;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asks for a client, a lister, an informer and a deep copy for a class that extends {@code CustomResource} or
 * implements {@code HasMetadata}. Its group, version, names, scope and subresources come from fabric8's annotations.
 *
 * <p>An informer needs the verbs list and watch, and a lister needs get as well. Switches that contradict each other
 * fail the build.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface GenClient {
    /** Leaves out the status verbs, for a kind with no status subresource. Its status is written with update. */
    boolean noStatus() default false;

    /** Keeps only get, list and watch. */
    boolean readOnly() default false;

    /** Keeps no verb, for a kind that only needs to be decoded and copied. */
    boolean noVerbs() default false;

    /** Keeps only these verbs. */
    Verb[] onlyVerbs() default {};

    /** Leaves out these verbs. */
    Verb[] skipVerbs() default {};
}
