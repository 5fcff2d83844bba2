package io.kindsmith.codegen.internal.scaffold;
import io.kindsmith.codegen.internal.classpath.Fabric8Names;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.input.java.JavaInput;
import io.kindsmith.codegen.internal.input.java.JavaOptions;
import io.kindsmith.codegen.internal.input.schema.SchemaInput;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Verb;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.names.ApiNamer;
import io.kindsmith.codegen.internal.scaffold.Surroundings.Existing;
import io.kindsmith.codegen.internal.shape.ModelOptions;
import io.kindsmith.codegen.internal.shape.Shape;
import io.kindsmith.codegen.internal.shape.naming.Shapes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Asks the generator what it will call things once the new kinds are in the project. */
final class Naming {

    static final Kind CONFIG_MAP = new Kind(
            new GroupVersion("", "v1"),
            "ConfigMap",
            "configmaps",
            true,
            Verb.standard(false, false),
            null,
            new Definition.FromClass(ClassName.get(Fabric8Names.MODEL_PACKAGE, "ConfigMap"), true, false),
            Position.of("builtIns"));

    /** A kind with all the names that lead to it. */
    record Named(Api.Group group, Api.Version version, Api.Resource resource) {

        /** As in {@code informers.apps().v1().deployments()}. */
        String informerCall() {
            return group.accessor() + "()." + version.accessor() + "()." + resource.accessor() + "()";
        }

        /** As in {@code clientset.appsV1().deployments}. */
        String clientCall() {
            return version.clientAccessor() + "()." + resource.accessor();
        }
    }

    private final Surroundings surroundings;
    private final Optional<Existing> existing;
    private final List<Kind> before = new ArrayList<>();
    private final Map<String, String> manifests = new TreeMap<>();
    private final Map<String, String> groupNames = new TreeMap<>();
    private Api api = new Api("", List.of());
    private List<Shape> shapes = List.of();

    /** Reads the kinds that the project has. Their faults are for its own build to report. */
    Naming(Surroundings surroundings) throws IOException {
        this.surroundings = surroundings;
        this.existing = surroundings.existing();
        if (existing.isPresent()) {
            Existing it = existing.get();
            Path base = it.project().directory();
            JavaOptions options = new JavaOptions(
                    base,
                    sourceRoots(),
                    UTF_8,
                    surroundings.classPath(),
                    it.builtIns(),
                    it.kindClasses(),
                    kind -> false,
                    List.of(),
                    Map.of());
            SchemaInput schemas = SchemaInput.read(schemaFiles(it.crdDirectory()), new Problems());
            before.addAll(JavaInput.read(options, new Problems()).kinds());
            before.addAll(schemas.kinds());
            schemas.manifests().forEach((name, file) -> manifests.put(name, file.content()));
            groupNames.putAll(it.groupNames());
        }
    }

    /** Returns the group of the project's own kinds, if they share one. */
    Optional<String> onlyGroup() {
        List<String> groups = before.stream()
                .filter(kind -> !(kind.definition() instanceof Definition.FromClass type && type.builtIn()))
                .map(kind -> kind.groupVersion().group())
                .distinct()
                .toList();
        return groups.size() == 1 ? Optional.of(groups.get(0)) : Optional.empty();
    }

    /** Whether this very CRD is among the project's sources already. */
    boolean hasCrd(NewKind added) {
        return added.crd() != null && added.crd().manifest().equals(manifests.get(added.resource()));
    }

    /** Names everything, and reports what the new kinds would clash with or rename. */
    void add(Project project, List<NewKind> added, Problems problems) throws IOException {
        List<Kind> kinds = new ArrayList<>(before);
        if (project.controller() && kinds.stream().noneMatch(kind -> kind.id().equals(CONFIG_MAP.id()))) {
            kinds.add(CONFIG_MAP);
            if (existing.isPresent()) {
                problems.add(
                        Position.of("pom.xml"),
                        "MissingBuiltIn",
                        "the new reconciler needs <kind>v1/ConfigMap</kind> among the plugin's builtIns: add it");
            }
        }
        for (NewKind kind : added) {
            if (!hasCrd(kind) && !clashes(kind.kind(), kinds, problems)) {
                kinds.addAll(kind.versions());
            }
        }
        if (!problems.isEmpty()) {
            return;
        }
        api = name(project, kinds, problems);
        for (Api.Group group : api.groups()) {
            if (modelsAmongTypes(project, group)) {
                keepApart(group, problems);
                api = name(project, kinds, problems);
            }
        }
        refuseRenames(name(project, before, new Problems()), problems);
        if (added.stream().anyMatch(kind -> kind.crd() != null)) {
            ModelOptions options = new ModelOptions(
                    existing.map(Existing::reuseKubernetesTypes).orElse(true),
                    existing.map(Existing::classNames).orElse(Map.of()),
                    existing.map(Existing::existingClasses).orElse(Map.of()),
                    surroundings.classPath(),
                    sourceRoots());
            shapes = Shapes.of(api, options, problems);
        }
    }

    Named named(Kind kind) {
        return all(api).filter(named -> named.resource().kind().id().equals(kind.id()))
                .findFirst()
                .orElseThrow();
    }

    /** Whether another group has a kind of this name, so that the name alone cannot name a reconciler. */
    boolean hasNamesake(Kind kind) {
        return api.resources().stream()
                .map(Api.Resource::kind)
                .filter(other -> !(other.definition() instanceof Definition.FromClass type && type.builtIn()))
                .anyMatch(other -> other.name().equalsIgnoreCase(kind.name())
                        && !other.groupVersion()
                                .group()
                                .equals(kind.groupVersion().group()));
    }

    Optional<Shape.Field> field(ClassName owner, String jsonName) {
        return shapes.stream()
                .filter(shape -> shape.name().equals(owner))
                .flatMap(shape -> shape instanceof Shape.OfObject object ? object.fields().stream() : Stream.empty())
                .filter(field -> field.jsonName().equals(jsonName))
                .findFirst();
    }

    /** Returns the groups' short names, for a new POM to pin so that a later group cannot change them. */
    Map<String, String> pins() {
        Map<String, String> pins = new TreeMap<>();
        api.groups().stream()
                .filter(group -> !group.name().isEmpty() && group.accessor().matches("[a-z][A-Za-z0-9]*"))
                .forEach(group -> pins.put(group.name(), group.accessor()));
        return pins;
    }

    private Api name(Project project, List<Kind> kinds, Problems problems) {
        Map<String, String> classNames = existing.map(Existing::classNames).orElse(Map.of());
        return ApiNamer.name(kinds, project.packageName(), groupNames, classNames, problems);
    }

    private static boolean clashes(Kind added, List<Kind> kinds, Problems problems) {
        Optional<Kind> other = kinds.stream()
                .filter(kind ->
                        kind.groupVersion().group().equals(added.groupVersion().group()))
                .filter(kind -> kind.name().equalsIgnoreCase(added.name())
                        || kind.plural().equals(added.plural()))
                .findFirst();
        other.ifPresent(kind -> problems.add(
                added.position(),
                "DuplicateKind",
                "the project has " + kind.id() + " (" + kind.position() + "), with the plural " + kind.plural()
                        + ": choose another kind and plural, or change that one by hand"));
        return other.isPresent();
    }

    /** fabric8's CRD generator would find such models, and write its own CRDs over the user's. */
    private static boolean modelsAmongTypes(Project project, Api.Group group) {
        return group.versions().stream()
                .filter(version -> version.packageName().startsWith(project.typesPackage() + "."))
                .flatMap(version -> version.resources().stream())
                .anyMatch(resource -> resource.kind().definition() instanceof Definition.FromSchema);
    }

    private void keepApart(Api.Group group, Problems problems) {
        if (existing.isEmpty()) {
            groupNames.put(group.name(), "apisGroup");
        } else {
            problems.add(
                    Position.of("pom.xml"),
                    "GroupNameTaken",
                    "the models of " + group.name() + " would lie among the annotated types: "
                            + pin(group.name(), "apisGroup"));
        }
    }

    private void refuseRenames(Api old, Problems problems) {
        all(old).forEach(was -> {
            Named now = named(was.resource().kind());
            if (!now.group().accessor().equals(was.group().accessor())) {
                problems.add(
                        Position.of("pom.xml"),
                        "GroupWouldBeRenamed",
                        "beside the new group, " + was.group().name() + " would be generated as "
                                + now.group().accessor() + ", which would break the code that uses it: "
                                + pin(was.group().name(), was.group().accessor()));
            } else if (!now.resource().equals(was.resource())) {
                problems.add(
                        Position.of(Request.Option.KIND.toString()),
                        "KindWouldBeRenamed",
                        "the new kind would take a Java name that belongs to "
                                + was.resource().kind().id() + ": choose another");
            }
        });
    }

    private static String pin(String group, String name) {
        return "add <groupName><group>" + group + "</group><name>" + name
                + "</name></groupName> to the plugin's groupNames, and run this again";
    }

    private static Stream<Named> all(Api api) {
        return api.groups().stream()
                .flatMap(group -> group.versions().stream()
                        .flatMap(version -> version.resources().stream().map(it -> new Named(group, version, it))));
    }

    private List<Path> sourceRoots() {
        return existing.map(it -> it.project().directory().resolve("src/main/java")).filter(Files::isDirectory).stream()
                .toList();
    }

    private List<InputFile> schemaFiles(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(
                            file -> Files.isRegularFile(file) && file.toString().matches("(?is).*\\.(ya?ml|json)"))
                    .map(file -> new InputFile(file, Changes.relative(surroundings.directory(), file)))
                    .toList();
        }
    }
}
