package io.kindsmith.codegen.internal.input.java;

import io.kindsmith.codegen.internal.input.java.copy.KnownTypes;
import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.input.java.javac.Compilation;
import io.kindsmith.codegen.internal.input.java.javac.Jackson;
import io.kindsmith.codegen.internal.input.java.javac.Mirrors;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;

/**
 * Finds the annotations and tree classes in a kind that belong to the Jackson which the project's fabric8 does not use.
 * Most are warnings, since the annotation may change nothing or a module may make up for it. A tree in the module's own
 * source is an error.
 */
final class JacksonMismatches {
    private static final String TAG = "WrongJackson";

    /**
     * A place on the way down from a kind.
     *
     * @param position the last place on that way that is in the module's source
     * @param excused whether the user has vouched for a type on the way, with a copier or as immutable
     */
    private record Place(String path, Position position, boolean excused) {}

    private record Visit(TypeElement type, Place place) {}

    private final Compilation compilation;
    private final Predicate<Element> isVouchedFor;
    private final Problems problems;
    private final Problems warnings;
    private final Jackson used;
    private final Jackson ignored;
    private final Set<TypeElement> reached = new HashSet<>();
    private final Set<Element> checked = new HashSet<>();
    private final Deque<Visit> queue = new ArrayDeque<>();

    JacksonMismatches(Compilation compilation, Predicate<Element> isVouchedFor, Problems problems, Problems warnings) {
        this.compilation = compilation;
        this.isVouchedFor = isVouchedFor;
        this.problems = problems;
        this.warnings = warnings;
        this.used = Jackson.of(compilation);
        this.ignored = used.other();
    }

    void check(TypeElement kind, Position position) {
        reach(kind, new Place(kind.getSimpleName().toString(), position, false));
        while (!queue.isEmpty()) {
            Visit visit = queue.remove();
            checkClass(visit.type(), at(visit.type(), visit.place().path(), visit.place()));
        }
    }

    private void reach(TypeElement type, Place place) {
        if (isUsers(type) && reached.add(type)) {
            queue.add(new Visit(type, place));
        }
    }

    private boolean isUsers(TypeElement type) {
        return !Mirrors.isJdk(type)
                && !Jackson.isDatabind(Mirrors.name(type))
                && !KnownTypes.isFabric8Model(type, compilation);
    }

    private Place at(Element element, String path, Place from) {
        return new Place(
                path, compilation.position(element, from.position()), from.excused() || isVouchedFor.test(element));
    }

    private void checkClass(TypeElement type, Place place) {
        List<TypeElement> owners =
                Mirrors.supertypes(type).stream().filter(this::isUsers).toList();
        for (TypeElement owner : owners) {
            // The nearest class's annotation wins, so a subclass can make up for a dependency's.
            checkAnnotations(owner, List.of(owner, type), place);
            Annotation.namedClasses(owner).forEach(named -> reachSubtype(named, place));
        }
        compilation.subtypes(type).forEach(subtype -> reachSubtype(subtype, place));
        type.getPermittedSubclasses().forEach(subtype -> follow(subtype, type, place));
        if (hasOwnSerializer(List.of(type))) {
            return;
        }
        Mirrors.lineage(type).stream()
                .filter(this::isUsers)
                .forEach(owner -> follow(owner.getSuperclass(), owner, place, true));
        properties(owners).values().forEach(parts -> checkProperty(type, parts, place));
    }

    private void reachSubtype(TypeElement subtype, Place place) {
        reach(
                subtype,
                new Place(place.path() + "(" + subtype.getSimpleName() + ")", place.position(), place.excused()));
    }

    /** Groups fields with their accessors and constructor parameters, since an annotation on one holds for all. */
    private static Map<String, List<Element>> properties(List<TypeElement> owners) {
        List<Element> members = new ArrayList<>();
        for (TypeElement owner : owners) {
            members.addAll(Mirrors.instanceFields(owner));
            for (Element member : owner.getEnclosedElements()) {
                if (member instanceof ExecutableElement method) {
                    members.add(method);
                    members.addAll(method.getParameters());
                }
            }
        }
        Map<String, List<Element>> properties = new LinkedHashMap<>();
        for (Element member : members) {
            String name = member.getSimpleName().toString().replaceFirst("^(get|set|is)(?=\\p{Lu})", "");
            properties
                    .computeIfAbsent(name.toLowerCase(Locale.ROOT), key -> new ArrayList<>())
                    .add(member);
        }
        return properties;
    }

    private void checkProperty(TypeElement type, List<Element> parts, Place from) {
        if (parts.stream().anyMatch(part -> Annotation.isOn(part, Annotation.JACKSON + "JsonIgnore"))
                && parts.stream().noneMatch(part -> Annotation.isOn(part, Annotation.JACKSON + "JsonProperty"))) {
            return;
        }
        Element first = parts.get(0);
        Place place = at(first, from.path() + "." + first.getSimpleName(), from);
        // A record's component is a field, an accessor and a parameter at once.
        for (Element part : parts) {
            if (checkAnnotations(part, parts, place)) {
                break;
            }
        }
        parts.forEach(part -> Annotation.namedClasses(part).forEach(named -> reachSubtype(named, place)));
        if (!hasOwnSerializer(parts)) {
            for (VariableElement field : ElementFilter.fieldsIn(parts)) {
                if (!Mirrors.has(field, Modifier.TRANSIENT)) {
                    // In CustomResource<JsonNode, Void> the field is fabric8's, but the choice is the kind's.
                    Element chooser = field.asType().getKind() == TypeKind.TYPEVAR ? type : field;
                    follow(compilation.types().asMemberOf((DeclaredType) type.asType(), field), chooser, place);
                }
            }
        }
    }

    /** Whether the right Jackson is told how to read or write this, so that what it holds does not matter. */
    private boolean hasOwnSerializer(List<? extends Element> parts) {
        return parts.stream()
                .flatMap(part -> Annotation.all(part).stream())
                .anyMatch(annotation -> used.owns(annotation.name()) && annotation.namesHandler());
    }

    /** Returns whether the element has an annotation of the wrong Jackson. */
    private boolean checkAnnotations(Element element, List<? extends Element> peers, Place place) {
        boolean found = false;
        for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
            Annotation annotation = new Annotation(mirror);
            if (!ignored.owns(annotation.name())) {
                continue;
            }
            String replacement = used.counterpart(annotation.name());
            if (peers.stream().noneMatch(peer -> Annotation.isOn(peer, replacement))
                    && !isHarmless(element, annotation)) {
                found = true;
                if (!checked.contains(element)) {
                    warnings.add(
                            compilation.position(element, mirror, place.position()),
                            TAG,
                            place.path() + ": @" + annotation.name() + where(element) + " is " + ignored.title()
                                    + "'s, and " + used.fabric8() + " ignores it: "
                                    + remedy(element, "@" + replacement));
                }
            }
        }
        if (found) {
            checked.add(element);
        }
        return found;
    }

    /** Libraries put a bare {@code @JsonDeserialize} on their kinds, and CustomResource has the right one already. */
    private boolean isHarmless(Element element, Annotation annotation) {
        return compilation.file(element) == null
                && element instanceof TypeElement type
                && annotation.name().endsWith(".JsonDeserialize")
                && annotation.mirror().getElementValues().size() == (annotation.has("using") ? 1 : 0)
                && !annotation.namesHandler()
                && (Mirrors.isSubtype(type, Mirrors.CUSTOM_RESOURCE)
                        || !Mirrors.isSubtype(type, Fabric8.MODEL + "KubernetesResource"));
    }

    private void follow(TypeMirror type, Element from, Place place) {
        follow(type, from, place, false);
    }

    private void follow(TypeMirror type, Element from, Place place, boolean superclass) {
        if (type instanceof ArrayType array) {
            follow(array.getComponentType(), from, place);
        } else if (type instanceof WildcardType wildcard && wildcard.getExtendsBound() != null) {
            follow(wildcard.getExtendsBound(), from, place);
        } else if (type instanceof DeclaredType declared && declared.asElement() instanceof TypeElement element) {
            if (isIgnoredTree(element)) {
                reportTree(element, from, place);
            } else if (!superclass && Mirrors.element(type) != null) {
                reach(element, place);
            }
            // A superclass's arguments are seen as the types of its fields, but the JDK's fields are not looked at.
            if (!superclass || Mirrors.isJdk(element)) {
                declared.getTypeArguments().forEach(argument -> follow(argument, from, place));
            }
        }
    }

    /** Goes by name, since a dependency's Jackson need not be on the class path. */
    private boolean isIgnoredTree(TypeElement type) {
        String name = Mirrors.name(type);
        return name.equals(ignored.className("JsonNode"))
                || (name.startsWith(ignored.className("node.")) && name.endsWith("Node"));
    }

    private void reportTree(TypeElement tree, Element from, Place place) {
        String name = Mirrors.name(tree);
        boolean own = compilation.file(from) != null;
        (own && !place.excused() && !isVouchedFor.test(tree) ? problems : warnings)
                .add(
                        place.position(),
                        TAG,
                        place.path() + ": " + name + where(from) + " is " + ignored.title() + "'s tree class, which "
                                + used.fabric8() + " can neither read nor write: "
                                + remedy(from, used.counterpart(name)));
    }

    private String where(Element element) {
        return compilation.file(element) == null ? ", in " + Mirrors.name(owner(element)) + "," : "";
    }

    private String remedy(Element element, String replacement) {
        return compilation.file(element) != null
                ? "use " + replacement
                : "that class is in a dependency, so use " + ignored.fabric8() + ", or a release of the dependency that"
                        + " has " + replacement;
    }

    private static TypeElement owner(Element element) {
        return element instanceof TypeElement type
                ? type
                : owner(Objects.requireNonNull(element.getEnclosingElement()));
    }
}
