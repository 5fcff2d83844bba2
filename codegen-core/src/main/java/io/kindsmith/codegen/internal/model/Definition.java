package io.kindsmith.codegen.internal.model;

import com.palantir.javapoet.ClassName;
import java.util.Map;

/** What a kind's objects look like. */
public sealed interface Definition {

    /**
     * A schema, from which classes are generated.
     *
     * @param components what the references in {@code root} and in each other lead to; empty for a CRD
     */
    record FromSchema(Schema root, Map<String, Schema> components) implements Definition {}

    /**
     * A class that already exists.
     *
     * @param builtIn whether it is one of fabric8's models, which the runtime copies by itself
     * @param registrable whether fabric8's service loader can be told of it
     */
    record FromClass(ClassName type, boolean builtIn, boolean registrable) implements Definition {}
}
