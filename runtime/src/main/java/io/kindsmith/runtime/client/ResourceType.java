package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.PartialObjectMetadata;
import io.kindsmith.runtime.Verb;
import io.kindsmith.runtime.copy.Copies;
import io.kindsmith.runtime.copy.DeepCopyable;
import io.kindsmith.runtime.internal.Fabric8Classes;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Binds a Java class to a kind and its place in the API. Each generated client has one, as {@code TYPE}. Two are equal
 * when they bind the same class to the same resource, whichever jar they come from.
 *
 * @param <T> the class of the kind's objects
 */
public final class ResourceType<T extends HasMetadata> {
    private static final Set<Verb> NEED_WHOLE_OBJECTS =
            Set.of(Verb.CREATE, Verb.UPDATE, Verb.UPDATE_STATUS, Verb.APPLY, Verb.APPLY_STATUS);

    private final Class<T> javaType;
    private final String group;
    private final String version;
    private final String kind;
    private final String plural;
    private final boolean namespaced;
    private final Set<Verb> verbs;
    private final UnaryOperator<T> copier;

    private ResourceType(Builder<T> builder) {
        javaType = builder.javaType;
        String apiVersion = builder.apiVersion != null ? builder.apiVersion : annotatedApiVersion(javaType);
        int slash = apiVersion.indexOf('/');
        group = slash < 0 ? "" : Url.checkSegment("group", apiVersion.substring(0, slash));
        version = Url.checkSegment("version", apiVersion.substring(slash + 1));
        kind = builder.kind != null ? builder.kind : HasMetadata.getKind(javaType);
        plural = Url.checkSegment("plural", builder.plural != null ? builder.plural : HasMetadata.getPlural(javaType));
        namespaced = builder.namespaced;
        verbs = Set.copyOf(builder.verbs);
        copier = builder.copier;
    }

    private static String annotatedApiVersion(Class<?> javaType) {
        String version = HasMetadata.getVersion(javaType);
        if (version == null) {
            throw new IllegalArgumentException(javaType.getName() + " has no @Version: annotate it, or set apiVersion");
        }
        String group = HasMetadata.getGroup(javaType);
        return group == null || group.isEmpty() ? version : group + "/" + version;
    }

    private static <T extends HasMetadata> UnaryOperator<T> defaultCopier(Class<T> javaType) {
        return DeepCopyable.class.isAssignableFrom(javaType) || Fabric8Classes.isModel(javaType)
                ? Copies::of
                : source -> Codec.standard().convert(source, javaType);
    }

    /** Describes a class by its fabric8 annotations, as a kind with every verb. */
    public static <T extends HasMetadata> ResourceType<T> of(Class<T> javaType) {
        return builder(javaType).build();
    }

    /** Starts from what {@link #of} would give. */
    public static <T extends HasMetadata> Builder<T> builder(Class<T> javaType) {
        return new Builder<>(javaType);
    }

    /**
     * Returns the same kind with only its objects' metadata, less kubectl's last-applied annotation, which is a copy of
     * the rest. Such objects can be read, watched, patched and deleted, but not created, updated or applied.
     */
    public ResourceType<PartialObjectMetadata> metadataOnly() {
        return builder(PartialObjectMetadata.class)
                .apiVersion(apiVersion())
                .kind(kind)
                .plural(plural)
                .namespaced(namespaced)
                .verbs(verbs.toArray(Verb[]::new))
                .build();
    }

    /** Returns whether the objects are {@link PartialObjectMetadata}; see {@link #metadataOnly()}. */
    public boolean isMetadataOnly() {
        return PartialObjectMetadata.class.equals(javaType);
    }

    /** Returns the class of the kind's objects. */
    public Class<T> javaType() {
        return javaType;
    }

    /** Returns the API group, which is empty for the core group. */
    public String group() {
        return group;
    }

    /** Returns the version, without the group. */
    public String version() {
        return version;
    }

    /** Returns the group and version as an object spells them. */
    public String apiVersion() {
        return group.isEmpty() ? version : group + "/" + version;
    }

    /** Returns the kind as an object spells it. */
    public String kind() {
        return kind;
    }

    /** Returns the resource's name in URLs and RBAC rules. */
    public String plural() {
        return plural;
    }

    /** Returns whether the kind's objects live in namespaces. */
    public boolean namespaced() {
        return namespaced;
    }

    /** Returns whether the kind's client has this verb. */
    public boolean supports(Verb verb) {
        return verbs.contains(verb) && !(isMetadataOnly() && NEED_WHOLE_OBJECTS.contains(verb));
    }

    /** Returns an object equal to {@code source} that shares nothing mutable with it. */
    public T copy(T source) {
        return copier.apply(source);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ResourceType<?> that
                && javaType == that.javaType
                && group.equals(that.group)
                && version.equals(that.version)
                && plural.equals(that.plural);
    }

    @Override
    public int hashCode() {
        return Objects.hash(javaType, group, version, plural);
    }

    /** Returns the resource as kubectl names it in full, such as {@code deployments.v1.apps}. */
    @Override
    public String toString() {
        return plural + "." + version + (group.isEmpty() ? "" : "." + group);
    }

    /**
     * Builds a {@link ResourceType}.
     *
     * @param <T> the class of the kind's objects
     */
    public static final class Builder<T extends HasMetadata> {
        private final Class<T> javaType;
        private @Nullable String apiVersion;
        private @Nullable String kind;
        private @Nullable String plural;
        private boolean namespaced;
        private Set<Verb> verbs = EnumSet.allOf(Verb.class);
        private UnaryOperator<T> copier;

        private Builder(Class<T> javaType) {
            this.javaType = javaType;
            this.copier = defaultCopier(javaType);
            this.namespaced = Namespaced.class.isAssignableFrom(javaType);
        }

        /** Sets the group and version, as {@code apps/v1} or {@code v1}. */
        public Builder<T> apiVersion(String apiVersion) {
            this.apiVersion = Objects.requireNonNull(apiVersion, "apiVersion");
            return this;
        }

        /** Sets the kind. */
        public Builder<T> kind(String kind) {
            this.kind = Objects.requireNonNull(kind, "kind");
            return this;
        }

        /** Sets the resource's name in URLs. */
        public Builder<T> plural(String plural) {
            this.plural = Objects.requireNonNull(plural, "plural");
            return this;
        }

        /** Sets whether the objects live in namespaces. */
        public Builder<T> namespaced(boolean namespaced) {
            this.namespaced = namespaced;
            return this;
        }

        /** Sets all the verbs that the kind has. */
        public Builder<T> verbs(Verb... verbs) {
            this.verbs = Set.copyOf(List.of(verbs));
            return this;
        }

        /**
         * Sets the deep copy. By default fabric8's classes and generated models are copied field by field, and any other
         * class through JSON, which is slow and keeps only what Jackson reads and writes.
         */
        public Builder<T> copier(UnaryOperator<T> copier) {
            this.copier = Objects.requireNonNull(copier, "copier");
            return this;
        }

        /** Returns the descriptor, or throws {@link IllegalArgumentException} if it could not form a URL. */
        public ResourceType<T> build() {
            return new ResourceType<>(this);
        }
    }
}
