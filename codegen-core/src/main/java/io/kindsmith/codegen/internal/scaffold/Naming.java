package io.kindsmith.codegen.internal.scaffold;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.classpath.Fabric8Names;
import io.kindsmith.codegen.internal.lock.LockFile;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Verb;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.pipeline.Pipeline;
import io.kindsmith.codegen.internal.shape.Shape;
import io.kindsmith.codegen.internal.workspace.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs the generator's pipeline on the project as it will be with the new kinds, to learn their Java names. */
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

    private static final Position POM = Position.of("pom.xml");

    private final Target target;
    /** The kinds that the project generates for now. */
    private final List<Kind> before = new ArrayList<>();
    /** The text of the project's CRDs, by their names. */
    private final Map<String, String> manifests = new TreeMap<>();
    /** Where each new CRD goes, by its name. */
    private final Map<String, String> crdPaths = new TreeMap<>();

    private final Problems faults = new Problems();

    private Api api = new Api("", List.of());
    private List<Shape> shapes = List.of();
    private Optional<String> newLock = Optional.empty();

    /** Reads the kinds that the project has. Their faults stop nothing by themselves. */
    Naming(Target target) {
        this.target = target;
        if (target instanceof Target.Existing existing) {
            Pipeline.Input input = existing.pipeline().read(faults);
            before.addAll(existing.pipeline().select(input.kinds(), new Problems()));
            input.schemas().manifests().forEach((name, file) -> manifests.put(name, file.content()));
        }
    }

    /** Returns what is wrong with the project's input, which may hide a kind. */
    List<Problems.Entry> faults() {
        return faults.entries();
    }

    /** Returns the project's kinds without fabric8's. */
    List<Kind> ownKinds() {
        return before.stream()
                .filter(kind -> !(kind.definition() instanceof Definition.FromClass type && type.builtIn()))
                .toList();
    }

    /** Returns the text of a kind's CRD, if that is among the project's sources. */
    Optional<String> manifest(Kind kind) {
        return Optional.ofNullable(manifests.get(NewKind.resourceOf(kind)));
    }

    /** Returns the group of the project's own kinds, if they share one. */
    Optional<String> onlyGroup() {
        List<String> groups = ownKinds().stream()
                .map(kind -> kind.groupVersion().group())
                .distinct()
                .toList();
        return groups.size() == 1 ? Optional.of(groups.get(0)) : Optional.empty();
    }

    /** Returns where the kind's CRD goes in the project, unless the project's sources have it already. */
    Optional<String> crdPath(NewKind added) {
        return Optional.ofNullable(crdPaths.get(added.resource()));
    }

    /** Names everything, and reports what the new kinds would clash with or rename. */
    void add(Project project, List<NewKind> added, Problems problems) throws IOException {
        List<Kind> kinds = kindsWith(project, added, problems);
        if (!problems.isEmpty()) {
            return;
        }
        boolean hasModels = added.stream().anyMatch(kind -> kind.crd() != null);
        Pipeline pipeline = pipeline(project, Map.of(), hasModels);
        List<Kind> selected = pipeline.select(kinds, new Problems());
        Outline locked = lock(project, problems).outline(project.packageName());
        for (NewKind kind : added) {
            checkGenerated(kind, selected, project, pipeline, problems);
        }
        if (!problems.isEmpty()) {
            return;
        }
        api = pipeline.name(selected, locked, problems);
        for (Api.Group group : api.groups()) {
            if (modelsAmongTypes(project, group) && target instanceof Target.Fresh) {
                pipeline = pipeline(project, Map.of(group.name(), "apisGroup"), hasModels);
                api = pipeline.name(selected, locked, problems);
            } else if (modelsAmongTypes(project, group)) {
                problems.add(
                        POM,
                        "GroupNameTaken",
                        "the models of " + group.name() + " would lie among the annotated types: "
                                + pin(group.name(), "apisGroup"));
            }
        }
        refuseRenames(pipeline.name(before, locked, new Problems()), problems);
        if (hasModels) {
            shapes = pipeline.shapes(api, problems);
        }
        if (hasModels && target instanceof Target.Fresh && problems.isEmpty()) {
            newLock = Optional.of(
                    pipeline.lock(LockFile.empty(), api, shapes, Set.of()).text());
        }
    }

    /** Names everything, with a further version of one of the project's kinds if there is one. */
    void extend(Project project, Optional<Kind> version, Problems problems) throws IOException {
        Pipeline pipeline = pipeline(project, Map.of(), false);
        List<Kind> selected =
                pipeline.select(Stream.concat(before.stream(), version.stream()).toList(), new Problems());
        version.ifPresent(
                kind -> checkGenerated(new NewKind(kind, List.of(kind), null), selected, project, pipeline, problems));
        Outline locked = lock(project, problems).outline(project.packageName());
        api = pipeline.name(selected, locked, problems);
        refuseRenames(pipeline.name(before, locked, new Problems()), problems);
    }

    /** Returns the lock that a new project starts with, if it has models. An existing one's build updates its own. */
    Optional<String> newLock() {
        return newLock;
    }

    private LockFile lock(Project project, Problems problems) throws IOException {
        Path file = project.directory().resolve(LockFile.NAME);
        return target instanceof Target.Existing && Files.exists(file)
                ? LockFile.read(Files.readAllBytes(file), problems, new ArrayList<>())
                : LockFile.empty();
    }

    private Pipeline pipeline(Project project, Map<String, String> groupNames, boolean hasModels) throws IOException {
        return target instanceof Target.Fresh fresh
                ? fresh.pipeline(project.packageName(), groupNames, hasModels)
                : ((Target.Existing) target).pipeline();
    }

    /** Returns the project's kinds together with the new ones, and decides where new CRDs go. */
    private List<Kind> kindsWith(Project project, List<NewKind> added, Problems problems) {
        List<Kind> kinds = new ArrayList<>(before);
        if (project.controller() && !contains(kinds, CONFIG_MAP)) {
            kinds.add(CONFIG_MAP);
            if (target instanceof Target.Existing) {
                problems.add(
                        POM,
                        "MissingBuiltIn",
                        "the new reconciler needs <kind>v1/ConfigMap</kind> among the plugin's builtIns, and not"
                                + " among its excludeKinds");
            }
        }
        for (NewKind kind : added) {
            Crd crd = kind.crd();
            boolean isInSources = crd != null && crd.manifest().equals(manifests.get(kind.resource()));
            if (!isInSources && !clashes(kind.kind(), kinds, problems)) {
                kinds.addAll(kind.versions());
                if (crd != null) {
                    placeCrd(kind.resource(), problems);
                }
            }
        }
        return kinds;
    }

    private void placeCrd(String name, Problems problems) {
        String file = name + ".yaml";
        if (!(target instanceof Target.Existing existing)) {
            crdPaths.put(name, "src/main/crds/" + file);
            return;
        }
        existing.crdDirectory()
                .apply(file)
                .ifPresentOrElse(
                        folder -> crdPaths.put(
                                name, Disk.relative(existing.project().directory(), folder.resolve(file))),
                        () -> problems.add(
                                POM,
                                "KindLeftOut",
                                "the crdSources would read " + file + " from no folder of this project: add"
                                        + " <crdDirectory>src/main/crds</crdDirectory>, and run this again"));
    }

    /** The reconciler and the test of a kind that gets no client would not compile. */
    private void checkGenerated(
            NewKind added, List<Kind> selected, Project project, Pipeline pipeline, Problems problems) {
        String id = added.kind().id();
        Path types = project.directory().resolve("src/main/java/" + Project.folder(project.typesPackage()));
        boolean readsTypes = target instanceof Target.Fresh
                || pipeline.javaOptions().sourceRoots().stream()
                        .map(root -> project.directory().resolve(root).normalize())
                        .anyMatch(types::startsWith);
        if (!contains(selected, added.kind())) {
            problems.add(
                    POM,
                    "KindLeftOut",
                    "includeSchemaKinds or excludeKinds would leave out " + id + ": change them, and run this again");
        } else if (added.crd() == null && !readsTypes) {
            problems.add(
                    POM,
                    "KindLeftOut",
                    "the sourceDirectories would leave out " + id + ": add src/main/java, and run this again");
        }
    }

    private static boolean contains(List<Kind> kinds, Kind wanted) {
        return kinds.stream().anyMatch(kind -> kind.id().equals(wanted.id()));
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

    private void refuseRenames(Api old, Problems problems) {
        all(old).forEach(was -> {
            Named now = named(was.resource().kind());
            if (!now.group().accessor().equals(was.group().accessor())) {
                problems.add(
                        POM,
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
}
