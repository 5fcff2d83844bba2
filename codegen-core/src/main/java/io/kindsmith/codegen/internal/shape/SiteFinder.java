package io.kindsmith.codegen.internal.shape;

import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.names.Words;
import io.kindsmith.codegen.internal.outline.JavaType;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.shape.reuse.ExistingClass;
import io.kindsmith.codegen.internal.shape.reuse.KubernetesTypes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks the schemas of one package, gives every field its Java type, and notes each place that needs a class. */
final class SiteFinder {
    /** A method that visits every field or constant takes up to 27 bytes for each, and may have 65,535. */
    static final int MAX_MEMBERS = 2000;

    /** A string constant may have 65,535 bytes, and a character takes up to three. */
    private static final int MAX_TEXT = 20_000;

    /** To Jackson, the first means "no name", and the second is how it gets at a model's additional properties. */
    private static final Set<String> UNBINDABLE = Set.of("", "model$extras");

    private static final Set<String> OBJECT_HEADER = Set.of("apiVersion", "kind", "metadata");

    /**
     * Where a value lies.
     *
     * @param owner the object whose field it is, or null if it is a component
     * @param element whether it lies within the field's list or map
     * @param description the nearest one, from the value outwards
     * @param locked the type that the lock has for it
     */
    private record Place(
            @Nullable Site owner,
            SchemaPath path,
            boolean element,
            @Nullable String description,
            @Nullable JavaType locked) {}

    /** A component has a site for each type that the lock has for it. */
    private record Use(String component, @Nullable JavaType locked) {}

    private final PathSettings settings;
    private final KubernetesTypes kubernetes;
    private final LockedTypes lock;
    private final List<Site> sites = new ArrayList<>();

    /** The same name can mean two things in two documents, so components are told apart by their schemas. */
    private final IdentityHashMap<Schema, Map<Use, ValueType>> componentTypes = new IdentityHashMap<>();

    /** Components wait here for their fields, so that a long chain of them cannot overflow the stack. */
    private final Deque<Site> unfilled = new ArrayDeque<>();

    private Map<String, Schema> components = Map.of();
    private int aliasDepth;

    SiteFinder(PathSettings settings, KubernetesTypes kubernetes, LockedTypes lock) {
        this.lock = lock;
        this.settings = settings;
        this.kubernetes = kubernetes;
    }

    /** Returns every site so far, each before those nested in it. */
    List<Site> sites() {
        return sites;
    }

    /** Adds a kind and all below it, and returns the kind's own site. */
    Site add(Api.Resource resource, Definition.FromSchema definition) {
        components = definition.components();
        Schema schema = definition.root().resolve(components);
        SchemaPath path = SchemaPath.ofKind(
                resource.kind().groupVersion(), resource.kind().name());
        Site kind = new Site(
                Site.Role.KIND,
                null,
                path,
                schema,
                schema.description(),
                resource.type().simpleName(),
                false,
                null,
                lock.kind(resource.kind().name()));
        sites.add(kind);
        fill(kind);
        while (!unfilled.isEmpty()) {
            fill(unfilled.remove());
        }
        return kind;
    }

    private void fill(Site site) {
        Schema schema = site.schema;
        if (schema.embeddedResource() && site.role != Site.Role.KIND) {
            addObjectHeader(site);
        }
        schema.properties().forEach((name, field) -> {
            boolean inHeader =
                    OBJECT_HEADER.contains(name) && (site.role == Site.Role.KIND || schema.embeddedResource());
            // What a class file or Jackson cannot hold as a field is still kept, as an additional property.
            boolean fits = !UNBINDABLE.contains(name) && name.length() <= MAX_TEXT && site.members.size() < MAX_MEMBERS;
            if (fits && !inHeader) {
                addMember(site, name, field, typeOf(field, placeOf(site, name, field)));
            }
        });
    }

    /** An embedded resource has these three fields whether or not it declares them. */
    private void addObjectHeader(Site site) {
        for (String name : List.of("apiVersion", "kind", "metadata")) {
            Schema declared = site.schema.properties().get(name);
            Schema field = declared != null ? declared : undeclared(name, site.schema);
            Place place = placeOf(site, name, field);
            Optional<ValueType> metadata = name.equals("metadata") && !settings.reaches(place.path())
                    ? reuse(kubernetes.objectMeta())
                            .filter(type ->
                                    place.locked() == null || type.javaType().equals(place.locked()))
                    : Optional.empty();
            addMember(site, name, field, metadata.orElseGet(() -> typeOf(field, place)));
        }
    }

    private static Schema undeclared(String name, Schema owner) {
        Schema.Type type = name.equals("metadata") ? Schema.Type.OBJECT : Schema.Type.STRING;
        return Schema.of(type, owner.position());
    }

    private Place placeOf(Site owner, String name, Schema field) {
        return new Place(owner, owner.path.child(name), false, field.description(), lock.field(owner, name));
    }

    private void addMember(Site site, String name, Schema field, ValueType type) {
        boolean nullable = field.isNullable(components) || lock.isNullable(site, name);
        site.members.add(new Site.Member(name, field, type, nullable));
    }

    private ValueType typeOf(Schema schema, Place place) {
        Schema element = schema.collectionElement();
        ExistingClass existing = settings.existingClass(place.path());
        if (existing != null && !PathSettings.passesThrough(schema)) {
            return new ValueType.Existing(kubernetes.withRequiredPaths(existing, schema, components));
        }
        // A type that needs no class would swallow a setting for this place, or for one within it.
        Optional<ValueType> kept =
                settings.reaches(place.path()) ? Optional.empty() : lock.keep(place.locked(), schema, components);
        if (kept.isPresent()) {
            return kept.get();
        }
        if (element != null) {
            String description = element.description() != null ? element.description() : place.description();
            ValueType type = typeOf(
                    element,
                    new Place(
                            place.owner(),
                            place.path(),
                            true,
                            description,
                            LockedTypes.element(place.locked(), schema)));
            boolean nullable = type.equals(ValueType.Json.ANY) || element.isNullable(components);
            return schema.type() == Schema.Type.ARRAY
                    ? new ValueType.ListOf(type, nullable)
                    : new ValueType.MapOf(type, nullable);
        }
        return switch (schema.type()) {
            case OBJECT -> objectType(schema, place);
            case STRING -> stringType(schema, place);
            case INT_OR_STRING -> reuse(kubernetes.quantity(schema)).orElse(ValueType.plain(schema));
            case REFERENCE ->
                reuse(kubernetes.quantity(schema))
                        .filter(quantity -> place.locked() == null)
                        .orElseGet(() -> componentType(schema, place));
            case INTEGER, NUMBER, BOOLEAN, ARRAY, ANY -> ValueType.plain(schema);
        };
    }

    private static Optional<ValueType> reuse(Optional<ExistingClass> found) {
        return found.map(ValueType.Existing::new);
    }

    private ValueType objectType(Schema schema, Place place) {
        Outline.Type locked = lock.generated(place.locked(), false);
        if (locked == null && !settings.reaches(place.path()) && !isPart(place)) {
            Optional<ExistingClass> reused = place.owner() == null
                    ? kubernetes.component(place.path().toString(), schema, components)
                    : kubernetes.match(place.path().name(), schema, components);
            if (reused.isPresent()) {
                return new ValueType.Existing(reused.get());
            }
        }
        if (locked == null && schema.properties().isEmpty() && settings.className(place.path()) == null) {
            return ValueType.Json.OBJECT;
        }
        Site site = addSite(schema, place, locked);
        if (place.owner() == null) {
            unfilled.add(site);
        } else {
            fill(site);
        }
        return new ValueType.Generated(site);
    }

    private ValueType stringType(Schema schema, Place place) {
        // An enum stays when the schema drops its list of values: a model keeps any other value as text.
        Outline.Type locked = lock.generated(place.locked(), true);
        return isEnum(schema) || (locked != null && !locked.retired())
                ? new ValueType.Enumerated(addSite(schema, place, locked))
                : ValueType.plain(schema);
    }

    static boolean isEnum(Schema schema) {
        List<Object> values = schema.enumValues();
        return schema.type() == Schema.Type.STRING
                && !values.isEmpty()
                && values.size() <= MAX_MEMBERS
                && values.stream().allMatch(value -> value instanceof String text && text.length() <= MAX_TEXT);
    }

    private ValueType componentType(Schema reference, Place place) {
        String name = Objects.requireNonNullElse(reference.reference(), "");
        Schema target = components.get(name);
        if (target == null || aliasDepth >= Schema.MAX_ALIASES) {
            return ValueType.Json.ANY;
        }
        Use use = new Use(name, place.locked() != null ? place.locked() : lock.component(target, name));
        Map<Use, ValueType> known = componentTypes.computeIfAbsent(target, unused -> new HashMap<>());
        ValueType type = known.get(use);
        if (type == null) {
            // A list or a map that holds itself, with no object between, has no Java type.
            known.put(use, ValueType.Json.ANY);
            aliasDepth++;
            SchemaPath path = SchemaPath.ofComponent(place.path().groupVersion(), name);
            type = typeOf(target, new Place(null, path, false, target.description(), use.locked()));
            aliasDepth--;
            known.put(use, type);
            lock.remember(target, name, use.locked(), type);
        }
        return type;
    }

    private Site addSite(Schema schema, Place place, Outline.@Nullable Type locked) {
        Site owner = place.owner();
        Site.Role role = owner == null ? Site.Role.COMPONENT : isPart(place) ? Site.Role.PART : Site.Role.NESTED;
        String word = Words.asciiUpperCamel(place.path().name());
        if (owner != null && role == Site.Role.PART) {
            word = owner.word + word;
        } else if (owner != null && place.element()) {
            // Beside a "crane", the items of "cranes" need a name of their own.
            boolean taken = owner.schema.properties().containsKey(Words.lowerFirst(Words.singular(word)))
                    && !Words.singular(word).equals(word);
            word = taken ? word + "Item" : Words.singular(word);
        }
        Site site = new Site(
                role,
                owner,
                place.path(),
                schema,
                place.description(),
                word,
                place.element(),
                settings.className(place.path()),
                locked);
        sites.add(site);
        return site;
    }

    private static boolean isPart(Place place) {
        return place.owner() != null
                && place.owner().role == Site.Role.KIND
                && Set.of("spec", "status").contains(place.path().name());
    }
}
