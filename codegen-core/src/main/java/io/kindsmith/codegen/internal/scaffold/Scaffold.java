package io.kindsmith.codegen.internal.scaffold;

import static io.kindsmith.codegen.internal.scaffold.Request.Option.CRD;

import io.kindsmith.codegen.internal.input.schema.InputFiles;
import io.kindsmith.codegen.internal.lock.LockFile;
import io.kindsmith.codegen.internal.model.Problems;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes a new project, or adds kinds to a scaffolded one. Nothing is written unless all of it can be. */
public final class Scaffold {

    /**
     * How a run ended.
     *
     * @param warnings what needs a look
     * @param report what was written, and the commands to run next
     */
    public record Outcome(List<String> warnings, List<String> report) {}

    private static final Outcome REFUSED = new Outcome(List.of(), List.of());

    private Scaffold() {}

    /** Writes nothing if it adds to the request's problems. If it throws, what it had written has been taken back. */
    public static Outcome run(Request request, Path directory, Target target) throws IOException {
        Problems problems = request.problems();
        Optional<Target.Existing> existing = target instanceof Target.Existing it ? Optional.of(it) : Optional.empty();
        Naming naming = new Naming(target);
        List<NewKind> kinds = request.get(CRD)
                .map(file -> Crd.read(request, directory, file))
                .orElseGet(() ->
                        NewKind.annotated(request, naming.onlyGroup()).stream().toList());
        existing.ifPresent(it -> it.project().mustMatch(request));
        Optional<Project> found = existing.map(Target.Existing::project)
                .or(() -> Project.of(
                        request, directory, kinds.stream().findFirst().map(NewKind::kind)));
        if (found.isEmpty()) {
            return REFUSED;
        }
        Project project = found.get();
        kinds.forEach(kind -> checkAcceptable(kind, problems));
        naming.add(project, kinds, problems);
        if (!problems.isEmpty()) {
            return REFUSED;
        }

        Changes changes = new Changes(project.directory(), problems);
        Map<String, Object> values = values(project);
        List<KindFiles> files = kinds.stream()
                .map(kind -> new KindFiles(project, kind, naming, values, changes))
                .toList();
        String example = files.get(0).examplePath();
        boolean large =
                kinds.stream().anyMatch(kind -> kind.crd() != null && kind.crd().isLarge());
        String apply = large ? "kubectl apply --server-side" : "kubectl apply";
        if (target instanceof Target.Fresh fresh) {
            fresh.versions().forEach((artifact, version) -> values.put("v:" + artifact, version));
            values.put("example", example);
            values.put("apply", apply);
            addProject(project, naming.pins(), values, changes);
            naming.newLock().ifPresent(text -> changes.create(LockFile.NAME, text));
        }
        List<String> warnings = new ArrayList<>();
        for (KindFiles kind : files) {
            warnings.addAll(kind.plan());
        }
        if (!problems.isEmpty()) {
            return REFUSED;
        }
        changes.apply();
        return new Outcome(warnings, report(project, existing.isEmpty(), apply, example, changes));
    }

    /** Reports what the generator accepts but the API server would refuse. */
    private static void checkAcceptable(NewKind kind, Problems problems) {
        Crd crd = kind.crd();
        if (crd != null && kind.inProtectedGroup() && !crd.statesApproval()) {
            problems.add(
                    InputFiles.position(crd.document().location()),
                    "MissingApproval",
                    "the API server refuses a CRD in " + kind.group() + " without the annotation"
                            + " \"api-approved.kubernetes.io: unapproved, experimental-only\", or a link to its approval");
        }
    }

    private static Map<String, Object> values(Project project) {
        Map<String, Object> values = new HashMap<>();
        values.put("controller", project.controller());
        values.put("type", project.type());
        values.put("groupId", project.groupId());
        values.put("artifactId", project.artifactId());
        values.put("version", project.version());
        values.put("package", project.packageName());
        values.put("typesPackage", project.typesPackage());
        values.put("typesFolder", Project.folder(project.typesPackage()));
        values.put("name", project.name());
        values.put("namespace", project.name() + "-system");
        return values;
    }

    private static void addProject(
            Project project, Map<String, String> pins, Map<String, Object> values, Changes changes) {
        values.put("pinned", !pins.isEmpty());
        values.put(
                "groupNames",
                pins.entrySet().stream()
                        .map(pin -> Template.render(
                                "group-name.xml", Map.of("group", pin.getKey(), "name", pin.getValue())))
                        .collect(Collectors.joining())
                        .stripTrailing());
        Map<String, String> templates = new HashMap<>(Map.of("pom.xml", "pom.xml", ".gitignore", "gitignore"));
        templates.put("README.md", project.type() + "-readme.md");
        if (project.controller()) {
            templates.put(KindFiles.javaPath("main", project.packageName(), "Main"), "Main.java");
            templates.put(KindFiles.javaPath("test", project.packageName(), "DeployTest"), "DeployTest.java");
            templates.put(KindFiles.javaPath("test", project.packageName(), "Roles"), "Roles.java");
            templates.put("src/main/resources/simplelogger.properties", "simplelogger.properties");
            for (String name : List.of("kustomization", "namespace", "deployment")) {
                templates.put("deploy/" + name + ".yaml", name + ".yaml");
            }
            for (String name : List.of("service-account", "leader-election")) {
                templates.put("deploy/rbac/" + name + ".yaml", name + ".yaml");
            }
        }
        templates.forEach((path, template) -> changes.create(path, Template.render(template, values)));
    }

    private static List<String> report(Project project, boolean isNew, String apply, String example, Changes changes) {
        List<String> lines = new ArrayList<>();
        lines.add("In " + project.directory() + ":");
        lines.addAll(changes.summary());
        lines.addAll(List.of("", "Next:"));
        if (isNew) {
            lines.add("  cd " + project.artifactId());
        }
        lines.add("  mvn verify");
        if (project.controller()) {
            lines.add("  " + apply + " -f deploy/crds");
            lines.add("  kubectl apply -f " + example);
            lines.add("  java -jar target/" + project.artifactId() + ".jar --kubeconfig ~/.kube/config");
        } else {
            lines.add("  mvn deploy -DaltDeploymentRepository=ID::URL");
        }
        return lines;
    }
}
