package io.kindsmith.codegen.internal.outline;

import io.kindsmith.codegen.internal.model.Verb;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What callers see of one generated root package. It is a graph and holds no schema paths: the class for a place in a
 * schema is found by following fields from the kind.
 *
 * <p>An entry that is no longer generated stays, as retired, so that its name goes to nothing else. Each {@code line}
 * is that of the entry in the lock, or 0.
 */
public record Outline(SortedMap<String, Group> groups, int line) {

    /** Returns the outline of a package that has no lock. */
    public static Outline empty() {
        return new Outline(new TreeMap<>(), 0);
    }

    public boolean isLive() {
        return groups.values().stream().anyMatch(Group::isLive);
    }

    /** A name that follows from a kind's or a version's own, unless a clash was settled otherwise. */
    public enum Role {
        ACCESSOR,
        CLIENT,
        LISTER,
        INFORMER,
        INFORMERS
    }

    /** An API group, with its short name. */
    public record Group(String name, SortedMap<String, Version> versions, int line) {
        public boolean isLive() {
            return versions.values().stream().anyMatch(Version::isLive);
        }
    }

    /**
     * One version of a group, which is one Java package.
     *
     * @param exceptions the names that do not follow from the group's and the version's
     * @param types the classes and enums below the kinds, by name
     */
    public record Version(
            String name,
            Map<Role, String> exceptions,
            SortedMap<String, Kind> kinds,
            SortedMap<String, Type> types,
            int line) {
        private static final Set<String> FORMATTED = Set.of("java.time.Instant", "java.time.LocalDate", "byte[]");

        public static Version empty(String name) {
            return new Version(name, Map.of(), new TreeMap<>(), new TreeMap<>(), 0);
        }

        public boolean isLive() {
            return kinds.values().stream().anyMatch(kind -> !kind.type().retired());
        }

        /** Returns the kinds' own classes, and then all others. */
        public Stream<Type> allTypes() {
            return Stream.concat(kinds.values().stream().map(Kind::type), types.values().stream());
        }

        /** Returns the generated class or enum at the bottom of {@code type}, if there is one. */
        public @Nullable Type leafOf(JavaType type) {
            return type.hasGeneratedLeaf() ? types.get(type.leaf()) : null;
        }

        /** Returns the stem of the field's accessors for its text, or null if its type has none. */
        public @Nullable String textStem(Field field) {
            Type leaf = leafOf(field.type());
            boolean text = leaf != null
                    ? leaf.isEnum()
                    : FORMATTED.contains(field.type().leaf());
            if (!text || field.type().containers().size() > 1) {
                return null;
            }
            return field.textStem() != null ? field.textStem() : field.stem() + "AsString";
        }
    }

    /**
     * A kind.
     *
     * @param type its class, which has a qualified name and no fields if it is not generated
     * @param exceptions the names that do not follow from the class's
     */
    public record Kind(Type type, String accessor, Map<Role, String> exceptions, boolean namespaced, Set<Verb> verbs) {
        public boolean isGenerated() {
            return !type.name().contains(".");
        }
    }

    /**
     * A class with its fields by JSON name, or an enum with its constants by value.
     *
     * @param place a path where it was used when the lock was written, or the empty string
     */
    public record Type(
            String name,
            boolean isEnum,
            String place,
            SortedMap<String, Field> fields,
            SortedMap<String, Constant> constants,
            boolean retired,
            int line) {

        public static Type empty(String name, boolean isEnum, boolean retired, int line) {
            return new Type(name, isEnum, "", new TreeMap<>(), new TreeMap<>(), retired, line);
        }

        public Type retire() {
            return new Type(name, isEnum, "", fields, constants, true, line);
        }

        public Type at(String path) {
            return new Type(name, isEnum, path, fields, constants, retired, line);
        }
    }

    /**
     * A field.
     *
     * @param stem what follows {@code get}, {@code set} and {@code with}
     * @param textStem null unless a clash kept the accessors for its text from their usual name
     */
    public record Field(
            JavaType type, String stem, @Nullable String textStem, boolean nullable, boolean retired, int line) {

        public Field retire() {
            return new Field(type, stem, textStem, nullable, true, line);
        }

        public Field withLeaf(String leaf) {
            return new Field(new JavaType(type.containers(), leaf), stem, textStem, nullable, retired, line);
        }
    }

    public record Constant(String name, boolean retired, int line) {
        public Constant retire() {
            return new Constant(name, true, line);
        }
    }
}
