package io.kindsmith.codegen.internal.names;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Verb;
import io.kindsmith.codegen.internal.outline.Outline;
import java.util.List;
import java.util.Set;

/** Every kind to generate for, with its Java names, in an order that does not depend on the input's. */
public record Api(String packageName, List<Group> groups) {

    /**
     * An API group.
     *
     * @param shortName what its package and accessors are made from
     * @param accessor as in {@code informers.apps()}
     * @param informers the class nested in {@code Informers} that the accessor returns
     */
    public record Group(String name, String shortName, String accessor, ClassName informers, List<Version> versions) {}

    /**
     * One version of a group, which is one Java package.
     *
     * @param shortName what its package and accessors are made from
     * @param accessor as in {@code informers.apps().v1()}
     * @param clientAccessor as in {@code clientset.appsV1()}
     * @param classNames every simple name already given out in the package
     * @param locked what the lock has for it, which may be nothing
     */
    public record Version(
            GroupVersion groupVersion,
            String shortName,
            String packageName,
            String accessor,
            String clientAccessor,
            ClassName client,
            ClassName informers,
            List<Resource> resources,
            Set<String> classNames,
            Outline.Version locked) {

        public boolean hasInformers() {
            return resources.stream().anyMatch(Resource::hasInformer);
        }
    }

    /**
     * A kind.
     *
     * @param type the class of its objects, to be generated if the kind comes from a schema
     * @param accessor as in {@code deployments()}
     */
    public record Resource(
            Kind kind, ClassName type, String accessor, ClassName client, ClassName lister, ClassName informer) {

        public boolean isGenerated() {
            return kind.definition() instanceof Definition.FromSchema;
        }

        public boolean hasInformer() {
            return kind.verbs().containsAll(Set.of(Verb.LIST, Verb.WATCH));
        }

        /** A lister reads an informer's cache, so it needs one. */
        public boolean hasLister() {
            return hasInformer() && kind.verbs().contains(Verb.GET);
        }
    }

    public List<Version> versions() {
        return groups.stream().flatMap(group -> group.versions().stream()).toList();
    }

    public List<Resource> resources() {
        return versions().stream().flatMap(v -> v.resources().stream()).toList();
    }

    /** Returns the name of a class in the root package, such as {@code DeepCopy}. */
    public ClassName entryPoint(String simpleName) {
        return ClassName.get(packageName, simpleName);
    }
}
