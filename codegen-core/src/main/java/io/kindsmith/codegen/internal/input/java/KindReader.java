package io.kindsmith.codegen.internal.input.java;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.input.java.copy.KnownTypes;
import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import io.kindsmith.codegen.internal.input.java.javac.NewerClass;
import io.kindsmith.codegen.internal.model.ApiNaming;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Verb;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads a class's kind from fabric8's annotations, by fabric8's rules. */
final class KindReader {
    static final String GEN_CLIENT = "io.kindsmith.runtime.GenClient";
    static final String FABRIC8 = "io.fabric8.kubernetes.model.annotation.";
    private static final String LABEL = "use up to 63 lower-case letters, digits and hyphens, starting with a letter";

    private final Compilation compilation;
    private final Fabric8 fabric8;
    private final Problems problems;

    KindReader(Compilation compilation, Fabric8 fabric8, Problems problems) {
        this.compilation = compilation;
        this.fabric8 = fabric8;
        this.problems = problems;
    }

    /** Reports a type that no annotation could make a kind of. */
    boolean canBeKind(TypeElement type, Position position) {
        String name = type.getSimpleName().toString();
        TypeMirror missing = Mirrors.unresolvedSuperclass(type);
        String inaccessible = Mirrors.whyInaccessible(type);
        Optional<NewerClass> newer = missing == null ? Optional.empty() : compilation.findNewer(missing, type);
        if (newer.isPresent()) {
            problems.add(position, NewerClass.TAG, name + ": " + newer.get().message());
        } else if (missing != null) {
            problems.add(
                    position,
                    "UnresolvedSuperclass",
                    name + " extends " + missing
                            + ", which cannot be found: import it, or add its jar as a dependency");
        } else if (!Mirrors.isSubtype(type, Fabric8.MODEL + "HasMetadata")) {
            problems.add(
                    position, "NotAKind", name + " is not a resource: extend CustomResource or implement HasMetadata");
        } else if (Mirrors.has(type, Modifier.ABSTRACT)
                || !type.getTypeParameters().isEmpty()) {
            problems.add(
                    position,
                    "NotAKind",
                    name + " is " + (Mirrors.has(type, Modifier.ABSTRACT) ? "abstract" : "generic")
                            + ", so a response cannot be read into it: annotate its concrete subclasses instead");
        } else if (inaccessible != null) {
            problems.add(position, "InaccessibleClass", inaccessible);
        } else if (Mirrors.isInner(type)) {
            problems.add(position, "InaccessibleClass", name + " needs an object of its outer class: make it static");
        } else {
            return true;
        }
        return false;
    }

    Optional<Kind> read(TypeElement type, Position position) {
        boolean custom = Mirrors.isSubtype(type, Mirrors.CUSTOM_RESOURCE);
        String group = new Name(type, position, "Group", null)
                .check(
                        text -> ApiNaming.isGroup(text) || (text.isEmpty() && !custom),
                        "use a lower-case domain name, such as apps.example.com");
        String version =
                new Name(type, position, "Version", null).check(ApiNaming::isLabel, LABEL + ", such as v1alpha1");
        String kind = new Name(type, position, "Kind", type.getSimpleName().toString())
                .check(ApiNaming::isKind, "use up to 63 ASCII letters and digits, starting with a letter");
        String plural = plural(type, position, kind);

        Subresources subresources = Subresources.of(type, compilation);
        boolean builtIn = KnownTypes.isFabric8Model(type, compilation);
        Set<Verb> verbs = builtIn && group != null && kind != null
                ? BuiltInKinds.verbs(group, kind, subresources.status())
                : Verb.standard(subresources.status(), subresources.scale());
        Optional<Annotation> switches = Annotation.on(type, GEN_CLIENT);
        if (switches.isPresent()) {
            Position at = compilation.position(type, switches.get().mirror(), position);
            verbs = new VerbSwitches(switches.get(), type.getSimpleName().toString(), at, problems).apply(verbs);
        }
        if (group == null || version == null || kind == null || plural == null) {
            return Optional.empty();
        }
        GroupVersion groupVersion = new GroupVersion(group, version);
        return Optional.of(new Kind(
                groupVersion,
                kind,
                plural,
                Mirrors.isSubtype(type, Fabric8.MODEL + "Namespaced"),
                verbs,
                deprecation(type, groupVersion + " " + kind + " is deprecated"),
                new Definition.FromClass(
                        ClassName.get(type), builtIn, !builtIn && ServiceProviders.qualifies(type, compilation)),
                position));
    }

    private @Nullable String plural(TypeElement type, Position position, @Nullable String kind) {
        // Without a valid kind, only an explicit singular or plural can be wrong as well.
        String singular = new Name(type, position, "Singular", kind == null ? "kind" : kind).lowerCase(LABEL);
        return new Name(type, position, "Plural", fabric8.pluralize(singular == null ? "kind" : singular))
                .lowerCase(LABEL);
    }

    private @Nullable String deprecation(TypeElement type, String standardText) {
        Optional<Annotation> version = Annotation.on(type, FABRIC8 + "Version").filter(v -> v.isTrue("deprecated"));
        if (version.isPresent()) {
            return version.get()
                    .text("deprecationWarning")
                    .filter(text -> !text.isBlank())
                    .orElse(standardText);
        }
        return compilation.elements().isDeprecated(type) ? standardText : null;
    }

    /** One of a kind's names, from the annotation of that name or else from a default. */
    private final class Name {
        private final String owner;
        private final String annotation;
        private final boolean explicit;
        private final boolean unresolved;
        private final @Nullable String text;
        private final Position position;

        Name(TypeElement type, Position typePosition, String annotation, @Nullable String fallback) {
            Optional<Annotation> found = Annotation.on(type, FABRIC8 + annotation);
            this.owner = type.getSimpleName().toString();
            this.annotation = annotation;
            this.explicit = found.isPresent();
            this.unresolved = compilation.hasUnresolvedAnnotation(type, annotation);
            this.text = explicit ? found.get().text("value").orElse(Annotation.UNRESOLVED) : fallback;
            this.position = found.map(it -> compilation.position(type, it.mirror(), typePosition))
                    .orElse(typePosition);
        }

        /** fabric8 takes a singular or a plural in any case. */
        @Nullable
        String lowerCase(String advice) {
            String valid = check(name -> ApiNaming.isLabel(name.toLowerCase(Locale.ROOT)), advice);
            return valid == null ? null : valid.toLowerCase(Locale.ROOT);
        }

        /** Returns the name, or reports what is wrong with it and returns null. */
        @Nullable
        String check(Predicate<String> valid, String advice) {
            String what = annotation.toLowerCase(Locale.ROOT);
            if (unresolved) {
                problems.add(
                        position,
                        "UnresolvedAnnotation",
                        "@" + annotation + " on " + owner + " cannot be resolved: import " + FABRIC8 + annotation);
            } else if (text == null) {
                problems.add(
                        position,
                        "Missing" + annotation,
                        owner + " has no " + what + ": add @" + annotation + " from " + FABRIC8 + annotation
                                + " to the class itself, since it is not inherited");
            } else if (text.equals(Annotation.UNRESOLVED)) {
                problems.add(
                        position,
                        "Invalid" + annotation,
                        "the " + what + " of " + owner + " cannot be resolved: use a string, or a constant that exists"
                                + " before code is generated");
            } else if (!valid.test(text)) {
                problems.add(
                        position,
                        "Invalid" + annotation,
                        "\"" + text + "\" cannot be the " + what + " of " + owner + ": "
                                + (explicit ? "" : "add @" + annotation + " and ") + advice);
            } else {
                return text;
            }
            return null;
        }
    }
}
