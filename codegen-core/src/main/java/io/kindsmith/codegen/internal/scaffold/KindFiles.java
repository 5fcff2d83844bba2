package io.kindsmith.codegen.internal.scaffold;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.names.Identifiers;
import io.kindsmith.codegen.internal.scaffold.Naming.Named;
import io.kindsmith.codegen.internal.shape.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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
    /** What the reconciler and the test are named for. */
    private final String stem;
    /** What the controller, the role and the YAML files are named for. */
    private final String slug;

    KindFiles(Project project, NewKind added, Naming naming, Map<String, Object> projectValues, Changes changes) {
        Kind kind = added.kind();
        this.project = project;
        this.added = added;
        this.naming = naming;
        this.named = naming.named(kind);
        this.changes = changes;
        this.values = new HashMap<>(projectValues);
        String own = named.resource().client().simpleName().replaceFirst("Client[_\\d]*$", "");
        String group = named.group().informers().simpleName().replaceFirst("Group$", "");
        this.stem = naming.hasNamesake(kind) ? group + own : own;
        String lower = stem.toLowerCase(Locale.ROOT).replace("_", "");
        this.slug = Identifiers.isDeviceName(lower) ? lower + "-resource" : lower;
        values.put("group", added.group());
        values.put("apiVersion", kind.groupVersion().version());
        values.put("kind", kind.name());
        values.put("singular", kind.name().toLowerCase(Locale.ROOT));
        values.put("plural", kind.plural());
        values.put("resource", added.resource());
        values.put("scope", kind.namespaced() ? "Namespaced" : "Cluster");
        values.put("namespaced", kind.namespaced());
        values.put("protectedGroup", added.inProtectedGroup());
        values.put("deprecated", kind.deprecation() != null);
        values.put("annotated", added.crd() == null);
        values.put("stem", stem);
        values.put("slug", slug);
        values.put("it", new Template.Variable(lowerCamel(own), "resource"));
        values.put("all", new Template.Variable(named.resource().accessor(), "resources"));
        values.put("Client", named.resource().client());
        values.put("clientCall", named.clientCall());
        values.put("informerCall", named.informerCall());
    }

    String examplePath() {
        return "examples/" + slug + ".yaml";
    }

    /** Adds the files to the changes, and returns what the user should know about them. */
    List<String> plan() throws IOException {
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
        } else {
            addJava("test", project.packageName(), stem + "ClientTest", "ClientTest.java");
        }
        return notes;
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
        values.put("ConfigMapInformer", configMaps.resource().informer());
        values.put("configMapClientCall", configMaps.clientCall());
        values.put("configMapInformerCall", configMaps.informerCall());
        values.put("conditions", ready.isPresent());
        boolean ownConditions = ready.map(ReadyCondition::ownClass).isPresent();
        values.put("ownConditions", ownConditions);
        values.put("serializes", ownConditions || Boolean.TRUE.equals(values.get("hasSpec")));
        values.put("renamedController", !slug.equalsIgnoreCase(added.kind().name()));
        ready.map(ReadyCondition::ownClass).ifPresent(type -> values.put("OwnCondition", type));
        ready.ifPresent(it -> {
            values.put("Status", it.statusClass());
            values.put("observedGeneration", it.observedGeneration());
        });
        if (ready.isEmpty()) {
            notes.add(added.kind().name() + " has no status subresource with standard conditions, so " + stem
                    + "Reconciler reports through events and sets no Ready condition.");
        }
        addJava("main", project.packageName(), stem + "Reconciler", "Reconciler.java");
        addJava("test", project.packageName(), stem + "ReconcilerTest", "ReconcilerTest.java");
        changes.insert(javaPath("main", project.packageName(), "Main"), stem + "Reconciler.addTo(manager);");
    }

    private void addToDeploy(String manifest) throws IOException {
        String crd = "crds/" + added.resource() + "-v1.yml";
        String role = "rbac/" + slug + ".yaml";
        changes.createUnlessSame("deploy/" + crd, manifest);
        changes.create("deploy/" + role, Template.render("role.yaml", values));
        changes.insert("deploy/kustomization.yaml", "- " + crd);
        changes.insert("deploy/kustomization.yaml", "- " + role);
    }

    private void addJava(String root, String packageName, String className, String template) {
        values.put("package", packageName);
        changes.create(javaPath(root, packageName, className), Template.render(template, values));
    }

    static String javaPath(String root, String packageName, String className) {
        return "src/" + root + "/java/" + Project.folder(packageName) + "/" + className + ".java";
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

    /** {@code HTTPRoute} gives {@code httpRoute}. */
    private static String lowerCamel(String name) {
        String rest = name.replaceFirst("^[A-Z]([A-Z](?![a-z]))*", "");
        return name.substring(0, name.length() - rest.length()).toLowerCase(Locale.ROOT) + rest;
    }
}
