package io.kindsmith.codegen.internal.scaffold;

import static io.kindsmith.codegen.internal.scaffold.Request.Option.CRD;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.WEBHOOKS;

import io.kindsmith.codegen.internal.input.schema.InputFiles;
import io.kindsmith.codegen.internal.lock.LockFile;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a new project, or adds kinds, versions and webhooks to a scaffolded one. Nothing is written unless all of it can be. */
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
        Naming naming = new Naming(target);
        Set<Admission> admissions = Admission.of(request);
        List<Kind> versions = request.get(CRD).isPresent() ? List.of() : ExistingKind.find(request, naming);
        Outcome outcome = target instanceof Target.Existing existing && !versions.isEmpty()
                ? extend(request, existing, naming, versions, admissions)
                : addKinds(request, directory, target, naming, admissions);
        if (!request.problems().isEmpty()) {
            // A kind whose source is at fault looks new, and the refusal alone would mislead.
            naming.faults().forEach(fault -> request.problems().add(fault.position(), fault.tag(), fault.message()));
        }
        return outcome;
    }

    private static Outcome extend(
            Request request, Target.Existing target, Naming naming, List<Kind> versions, Set<Admission> admissions)
            throws IOException {
        Project project = target.project();
        project.mustMatch(request);
        checkServes(project, admissions, request);
        Changes changes = new Changes(project.directory(), request.problems());
        WebhookServer server = new WebhookServer(project, changes, new Deploy(changes, request.problems()));
        List<String> warnings = new ExistingKind(request, target, naming, versions, changes).plan(admissions, server);
        if (!request.problems().isEmpty()) {
            return REFUSED;
        }
        changes.apply();
        List<String> next = new ArrayList<>(List.of("mvn verify"));
        if (project.controller()) {
            next.add("Deploy as README.md says. The webhooks need cert-manager in the cluster.");
        }
        return new Outcome(warnings, report(project, changes, next));
    }

    private static Outcome addKinds(
            Request request, Path directory, Target target, Naming naming, Set<Admission> admissions)
            throws IOException {
        Problems problems = request.problems();
        Optional<Target.Existing> existing = target instanceof Target.Existing it ? Optional.of(it) : Optional.empty();
        Optional<String> crd = request.get(CRD);
        List<NewKind> kinds = crd.isPresent()
                ? Crd.read(request, directory, crd.get())
                : NewKind.annotated(request, naming.onlyGroup()).stream().toList();
        existing.ifPresent(it -> it.project().mustMatch(request));
        Optional<Project> found = existing.map(Target.Existing::project)
                .or(() -> Project.of(
                        request, directory, kinds.stream().findFirst().map(NewKind::kind)));
        if (found.isEmpty()) {
            return REFUSED;
        }
        Project project = found.get();
        checkServes(project, admissions, request);
        kinds.forEach(kind -> checkAcceptable(kind, problems));
        naming.add(project, kinds, problems);
        if (!problems.isEmpty()) {
            return REFUSED;
        }

        Changes changes = new Changes(project.directory(), problems);
        List<KindFiles> files = kinds.stream()
                .map(kind -> new KindFiles(project, kind, naming, changes))
                .toList();
        String example = files.get(0).examplePath();
        boolean large =
                kinds.stream().anyMatch(kind -> kind.crd() != null && kind.crd().isLarge());
        String apply = large ? "kubectl apply --server-side" : "kubectl apply";
        if (target instanceof Target.Fresh fresh) {
            Map<String, Object> values = project.values();
            fresh.versions().forEach((artifact, version) -> values.put("v:" + artifact, version));
            values.put("example", example);
            values.put("apply", apply);
            addProject(project, naming.pins(), values, changes);
            naming.newLock().ifPresent(text -> changes.create(LockFile.NAME, text));
        }
        WebhookServer server = new WebhookServer(project, changes, new Deploy(changes, problems));
        List<String> warnings = new ArrayList<>();
        for (KindFiles kind : files) {
            if (kind.areThere()) {
                request.refuse(
                        CRD,
                        "DuplicateKind",
                        "the project has the kind of " + kind.examplePath() + " already: to give it a conversion or"
                                + " webhooks, name it with -Dkind and leave out -Dcrd");
            } else {
                warnings.addAll(kind.plan(admissions, server));
            }
        }
        if (!problems.isEmpty()) {
            return REFUSED;
        }
        changes.apply();
        List<String> next = new ArrayList<>(existing.isEmpty() ? List.of("cd " + project.artifactId()) : List.of());
        next.add("mvn verify");
        if (project.controller()) {
            // The whole folder would take the conversions off the CRDs that have one.
            String crds = existing.isPresent() && server.exists()
                    ? kinds.stream()
                            .map(kind -> " -f deploy/" + Deploy.crdPath(kind.resource()))
                            .collect(Collectors.joining())
                    : " -f deploy/crds";
            next.add(apply + crds);
            next.add("kubectl apply -f " + example);
            next.add("java -jar target/" + project.artifactId() + ".jar --kubeconfig ~/.kube/config"
                    + (server.exists() ? " --webhook-port=0" : ""));
        } else {
            next.add("mvn deploy -DaltDeploymentRepository=ID::URL");
        }
        return new Outcome(warnings, report(project, changes, next));
    }

    private static void checkServes(Project project, Set<Admission> admissions, Request request) {
        if (!project.controller() && !admissions.isEmpty()) {
            request.refuse(WEBHOOKS, "Contradiction", "a client project has no program to serve them: leave it out");
        }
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
        // One of its own would hide the settings in an enclosing project's.
        if (Stream.iterate(project.directory().toAbsolutePath(), Objects::nonNull, Path::getParent)
                .noneMatch(folder -> Files.isDirectory(folder.resolve(".mvn")))) {
            templates.put(".mvn/.gitkeep", "gitkeep");
        }
        if (project.controller()) {
            templates.put(project.mainPath("Main"), "Main.java");
            templates.put(project.testPath("DeployTest"), "DeployTest.java");
            templates.put(project.testPath("Roles"), "Roles.java");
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

    private static List<String> report(Project project, Changes changes, List<String> next) {
        List<String> lines = new ArrayList<>();
        lines.add("In " + project.directory() + ":");
        lines.addAll(changes.summary());
        lines.addAll(List.of("", "Next:"));
        next.forEach(step -> lines.add("  " + step));
        return lines;
    }
}
