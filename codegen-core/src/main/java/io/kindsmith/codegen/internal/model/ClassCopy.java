package io.kindsmith.codegen.internal.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How objects of exactly one class are copied: make a new one, then carry over what its making did not. */
public record ClassCopy(ClassName type, List<TypeVariableName> typeVariables, Creation creation, List<Step> steps) {

    /**
     * The value of a field.
     *
     * @param name of the field, or of its getter
     * @param owner a public class that declares or inherits the field
     * @param shared whether the value is immutable, and so is passed on as it is
     * @param cast the type to give a hidden field's value, where it is needed to choose among overloads
     */
    public record Value(
            Access access,
            String name,
            ClassName owner,
            boolean shared,
            @Nullable TypeName cast) {}

    /** The way to a field. */
    public enum Access {
        FIELD,
        METHOD,
        /** Past the accessors, which are missing or do more than pass the value on. */
        HIDDEN
    }

    /** Where the copy comes from. */
    public sealed interface Creation {
        /** The source itself, which cannot change. */
        record Share() implements Creation {}

        /** A constructor, or else the static method named {@code factory}. */
        record Call(@Nullable String factory, List<Value> arguments) implements Creation {}

        /** A constructor that is not public, as one that is meant for Jackson often is. {@code parameters} are erased. */
        record HiddenCall(List<TypeName> parameters, List<Value> arguments) implements Creation {}

        /**
         * A builder.
         *
         * @param builderClass the class to instantiate, or null to call the static method {@code start}
         * @param generic whether the builder takes the class's type arguments
         */
        record Build(
                @Nullable ClassName builderClass,
                String start,
                boolean generic,
                List<String> methods,
                List<Value> arguments,
                String finish)
                implements Creation {}
    }

    /** Something to do once the copy exists. */
    public sealed interface Step {
        /** Sets a field. {@code name} is the field's, or its setter's. */
        record Write(Access access, String name, ClassName owner, Value value) implements Step {}

        /** Refills the collection or map that the copy's constructor made; with no value, the copy itself. */
        record Fill(@Nullable Value value, boolean map) implements Step {}

        /** Makes sure that the constructor gave a final field the same value as the source has. */
        record Check(String field, Value value) implements Step {}

        /** Leaves the fields of a superclass, which is one of fabric8's models, to the runtime. */
        record Inherit(ClassName model) implements Step {}
    }
}
