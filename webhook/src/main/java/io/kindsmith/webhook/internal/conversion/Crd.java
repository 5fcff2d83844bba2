package io.kindsmith.webhook.internal.conversion;

import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.webhook.internal.tree.Trees;
import io.kindsmith.yaml.internal.PackagedCrds;
import java.util.LinkedHashMap;
import java.util.Map;

/** The schemas of a kind's versions. */
public final class Crd {
    private final String name;
    private final Map<String, Schema> schemas = new LinkedHashMap<>();

    /** Reads a CustomResourceDefinition's tree. */
    public Crd(Object definition) {
        name = Trees.text(definition, "metadata", "name");
        for (Object version : Trees.items(Trees.at(definition, "spec", "versions"))) {
            schemas.put(Trees.text(version, "name"), Schema.root(Trees.at(version, "schema", "openAPIV3Schema")));
        }
    }

    public static String nameOf(ResourceType<?> type) {
        return type.plural() + "." + type.group();
    }

    /** Reads the CRD from where Kindsmith's plugin and fabric8's CRD generator put it. */
    public static Crd onClassPath(ResourceType<?> type) {
        return PackagedCrds.read(type.javaType().getClassLoader(), nameOf(type))
                .map(crd -> new Crd(Trees.of(crd.toJava())))
                .orElseThrow(
                        () -> new IllegalArgumentException("The class path has no " + PackagedCrds.path(nameOf(type))
                                + ", the CRD of " + type.javaType().getName()
                                + ": build with Maven, or pass the CustomResourceDefinition to Conversion.hub"));
    }

    /** Throws {@link IllegalArgumentException} unless the type is a version in this CRD. */
    public Schema schemaOf(ResourceType<?> type) {
        Schema schema = schemas.get(type.version());
        if (schema == null || !nameOf(type).equals(name)) {
            throw new IllegalArgumentException(
                    type + " is not in the CRD " + name + ", whose versions are " + schemas.keySet());
        }
        return schema;
    }

    public Iterable<String> versions() {
        return schemas.keySet();
    }
}
