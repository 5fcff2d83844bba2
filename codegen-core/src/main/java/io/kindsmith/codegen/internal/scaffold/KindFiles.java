package io.kindsmith.codegen.internal.scaffold;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.names.Identifiers;
import io.kindsmith.codegen.internal.scaffold.Naming.Named;
import io.kindsmith.codegen.internal.shape.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What one kind adds to a project: its types or CRD, an example, a test, and a reconciler with its role. */
final class KindFiles {

    private static final List<String> TYPE_TEMPLATES = List.of("Kind.java", "Spec.java", "Status.java");

    private final Project project;
    private final NewKind added;
    private final Naming naming;
    private final Named named;
    private final Changes changes;
    private final Map<String, Object> values;
    private final List<String> notes = new ArrayList<>();
    private final KindNames names;

    KindFiles(Project project, NewKind added, Naming naming, Changes changes) {
        this.project = project;
        this.added = added;
        this.naming = naming;
        this.named = naming.named(added.kind());
        this.changes = changes;
        this.names = KindNames.of(named, naming.hasNamesake(added.kind()));
        this.values = names.values(project, named);
        values.put("protectedGroup", added.inProtectedGroup());
        values.put("annotated", added.crd() == null);
    }

    String examplePath() {
        return names.examplePath();
    }

    /** Adds the files to the changes, and returns what the user should know about them. */
    List<String> plan(Set<Admission> admissions, WebhookServer server) throws IOException {
        Crd crd = added.crd();
        Optional<ReadyCondition> ready = crd == null ? Optional.of(addTypes()) : addCrd(crd);
        Example example = crd == null ? Example.withMessage(added.kind()) : Example.of(added.kind(), crd.schema());
        changes.create(examplePath(), example.yaml());
        // The tests store the example, so they leave out rules that it may break.
        values.put(
                "celRules",
                crd != null && crd.hasCelRules() && !example.doubts().isEmpty());
        if (!example.doubts().isEmpty()) {
            notes.add(examplePath() + " was made from the schema, which has further rules for "
                    + String.join(", ", example.doubts()) + ": check it against them.");
        }
        if (project.controller()) {
            addReconciler(ready);
            addToDeploy(crd == null ? Template.render("crd.yaml", values) : crd.manifest());
            for (Admission admission : admissions) {
                new AdmissionFiles(project, names, values, changes).plan(admission, server);
            }
        } else {
            addJava("test", project.packageName(), names.stem() + "ClientTest", "ClientTest.java");
        }
        return notes;
    }

    /** Whether an earlier run has written these files, for a CRD that is in the project's sources. */
    boolean areThere() {
        return added.crd() != null && naming.crdPath(added).isEmpty() && changes.exists(examplePath());
    }

    private ReadyCondition addTypes() {
        String typePackage = project.typesPackage()
                + named.version().packageName().substring(project.packageName().length());
        String kind = added.kind().name();
        String name = isFreeClassName(kind) ? kind : kind + "Resource";
        values.put("className", name);
        values.put("renamed", !name.equals(kind));
        values.put("Type", ClassName.get(typePackage, name));
        addJava("main", typePackage, name, "Kind.java");
        addJava("main", typePackage, name + "Spec", "Spec.java");
        addJava("main", typePackage, name + "Status", "Status.java");
        return new ReadyCondition(ClassName.get(typePackage, name + "Status"), null, true);
    }

    private Optional<ReadyCondition> addCrd(Crd crd) throws IOException {
        Optional<String> path = naming.crdPath(added);
        if (path.isPresent()) {
            changes.create(path.get(), crd.source());
        }
        values.put("Type", named.resource().type());
        Optional<String> spec = naming.field(named.resource().type(), "spec").map(Shape.Field::stem);
        values.put("hasSpec", spec.isPresent());
        values.put("specStem", spec.orElse(""));
        return ReadyCondition.of(named.resource(), crd.schema(), naming);
    }

    private void addReconciler(Optional<ReadyCondition> ready) throws IOException {
        Named configMaps = naming.named(Naming.CONFIG_MAP);
        values.put("ConfigMapClient", configMaps.resource().client());
        values.put("Informer", named.resource().informer());
        values.put("configMapClientCall", configMaps.clientCall());
        values.put("configMapInformerCall", configMaps.informerCall());
        values.put("conditions", ready.isPresent());
        boolean ownConditions = ready.map(ReadyCondition::ownClass).isPresent();
        values.put("ownConditions", ownConditions);
        values.put("serializes", ownConditions || Boolean.TRUE.equals(values.get("hasSpec")));
        values.put(
                "renamedController", !names.slug().equalsIgnoreCase(added.kind().name()));
        ready.map(ReadyCondition::ownClass).ifPresent(type -> values.put("OwnCondition", type));
        ready.ifPresent(it -> {
            values.put("Status", it.statusClass());
            values.put("observedGeneration", it.observedGeneration());
        });
        if (ready.isEmpty()) {
            notes.add(added.kind().name() + " has no status subresource with standard conditions, so " + names.stem()
                    + "Reconciler reports through events and sets no Ready condition.");
        }
        addJava("main", project.packageName(), names.stem() + "Reconciler", "Reconciler.java");
        addJava("test", project.packageName(), names.stem() + "ReconcilerTest", "ReconcilerTest.java");
        changes.insert(project.mainPath("Main"), names.stem() + "Reconciler.addTo(manager);");
    }

    private void addToDeploy(String manifest) throws IOException {
        String crd = Deploy.crdPath(added.resource());
        String role = "rbac/" + names.slug() + ".yaml";
        changes.createUnlessSame("deploy/" + crd, manifest);
        changes.create("deploy/" + role, Template.render("role.yaml", values));
        changes.insert(Deploy.KUSTOMIZATION, "- " + crd);
        changes.insert(Deploy.KUSTOMIZATION, "- " + role);
    }

    private void addJava(String root, String packageName, String className, String template) {
        values.put("package", packageName);
        changes.create(Project.javaPath(root, packageName, className), Template.render(template, values));
    }

    /** A class must not hide one of java.lang's, or one that the types beside it use. */
    private static boolean isFreeClassName(String name) {
        return !Identifiers.isDeviceName(name)
                && Object.class.getResource(name + ".class") == null
                && TYPE_TEMPLATES.stream()
                        .flatMap(template -> Template.words(template).stream())
                        .noneMatch(word ->
                                Stream.of(name, name + "Spec", name + "Status").anyMatch(word::equals));
    }
}
