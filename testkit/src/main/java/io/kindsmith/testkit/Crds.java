package io.kindsmith.testkit;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersionBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kindsmith.yaml.internal.Documents;
import io.kindsmith.yaml.internal.Node;
import io.kindsmith.yaml.internal.PackagedCrds;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds CustomResourceDefinitions to install. A source that holds none is an error. */
public final class Crds {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    private Crds() {}

    /** The CRDs in a YAML or JSON file, or in all such files below a directory. Other kinds of object are ignored. */
    public static List<CustomResourceDefinition> fromPath(Path path) {
        List<CustomResourceDefinition> crds = new ArrayList<>();
        try (Stream<Path> files = Files.walk(path)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                if (file.equals(path) || file.toString().matches(".*\\.(ya?ml|json)")) {
                    try (InputStream in = Files.newInputStream(file)) {
                        read(in, file.toString(), crds);
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read CRDs from " + path.toAbsolutePath(), e);
        }
        return atLeastOne(crds, path.toAbsolutePath().toString());
    }

    /** The CRDs in a class-path resource, named from the root of the class path. */
    public static List<CustomResourceDefinition> fromResource(String name) {
        List<CustomResourceDefinition> crds = new ArrayList<>();
        try (InputStream in =
                Thread.currentThread().getContextClassLoader().getResourceAsStream(name.replaceFirst("^/", ""))) {
            if (in == null) {
                throw new IllegalArgumentException("The class path has no resource " + name);
            }
            read(in, name, crds);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read CRDs from " + name, e);
        }
        return atLeastOne(crds, name);
    }

    /**
     * The CRD of a resource class. It is {@code META-INF/fabric8/PLURAL.GROUP-v1.yml} if the class path has that.
     * Otherwise it is made from the class's annotations: it accepts any fields, and has the status subresource if the
     * class has {@code getStatus()}.
     */
    public static CustomResourceDefinition fromClass(Class<? extends HasMetadata> type) {
        String group = HasMetadata.getGroup(type);
        if (group == null || !group.contains(".") || HasMetadata.getVersion(type) == null) {
            throw new IllegalArgumentException(
                    type.getName() + " is no custom resource: it needs @Version, and a @Group with a dot in it");
        }
        String name = HasMetadata.getFullResourceName(type);
        Optional<String> packaged = PackagedCrds.find(Thread.currentThread().getContextClassLoader(), name);
        if (packaged.isPresent()) {
            return fromResource(packaged.get()).get(0);
        }
        var version = new CustomResourceDefinitionVersionBuilder()
                .withName(HasMetadata.getVersion(type))
                .withServed(true)
                .withStorage(true)
                .withNewSchema()
                .withNewOpenAPIV3Schema()
                .withType("object")
                .withXKubernetesPreserveUnknownFields(true)
                .endOpenAPIV3Schema()
                .endSchema();
        if (Arrays.stream(type.getMethods()).anyMatch(method -> method.getName().equals("getStatus"))) {
            version.withNewSubresources().withNewStatus().endStatus().endSubresources();
        }
        var crd = new CustomResourceDefinitionBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .withNewSpec()
                .withGroup(group)
                .withScope(Namespaced.class.isAssignableFrom(type) ? "Namespaced" : "Cluster")
                .withNewNames()
                .withKind(HasMetadata.getKind(type))
                .withPlural(HasMetadata.getPlural(type))
                .withSingular(HasMetadata.getSingular(type))
                .endNames()
                .withVersions(version.build())
                .endSpec();
        if (group.endsWith(".k8s.io") || group.endsWith(".kubernetes.io")) {
            // The real server demands this annotation in the groups that the Kubernetes project owns.
            crd.editMetadata()
                    .addToAnnotations("api-approved.kubernetes.io", "unapproved, for tests only")
                    .endMetadata();
        }
        return crd.build();
    }

    private static void read(InputStream in, String source, List<CustomResourceDefinition> crds) throws IOException {
        try {
            Documents.read(in.readAllBytes()).forEach(document -> collect(document, crds));
        } catch (RuntimeException e) {
            throw new IllegalArgumentException("Cannot read CRDs from " + source + ": " + e.getMessage(), e);
        }
    }

    private static void collect(Node document, List<CustomResourceDefinition> crds) {
        if ("CustomResourceDefinition".equals(document.text("kind"))
                && "apiextensions.k8s.io/v1".equals(document.text("apiVersion"))) {
            crds.add(JSON.convertValue(document.toUntyped(), CustomResourceDefinition.class));
        } else if (document.get("items") instanceof Node.Sequence list) {
            list.items().forEach(item -> collect(item, crds));
        }
    }

    private static List<CustomResourceDefinition> atLeastOne(List<CustomResourceDefinition> crds, String source) {
        if (crds.isEmpty()) {
            throw new IllegalArgumentException(source + " holds no apiextensions.k8s.io/v1 CustomResourceDefinition");
        }
        return List.copyOf(crds);
    }
}
