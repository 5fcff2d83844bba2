package io.kindsmith.codegen.internal.scaffold;

import static io.kindsmith.codegen.internal.scaffold.Request.Option.ARTIFACT_ID;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.GROUP_ID;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.PACKAGE;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.TYPE;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.VERSION;

import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.names.ApiNamer;
import io.kindsmith.codegen.internal.names.Identifiers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A scaffolded project, written or still to be.
 *
 * @param controller false for a client project
 */
public record Project(
        Path directory, boolean controller, String groupId, String artifactId, String version, String packageName) {

    /** Leaves room for a suffix within the 63 characters of a namespace or a label. */
    private static final int MAX_NAME = 50;

    /** Reads a new project's options. Those that are left out follow from its first kind, if that is valid. */
    static Optional<Project> of(Request request, Path parent, Optional<Kind> first) {
        boolean controller = request.valid(
                        TYPE, text -> text.matches("(?i)controller|client"), "write controller or client")
                .filter("client"::equalsIgnoreCase)
                .isEmpty();
        Optional<String> groupId = request.valid(
                GROUP_ID,
                text -> text.matches("(?=.{1,253}$)\\w[\\w-]*(\\.\\w[\\w-]*)*"),
                "use letters, digits, dots and hyphens, as in com.example");
        Optional<String> artifactId = request.valid(
                ARTIFACT_ID,
                text -> text.matches("[A-Za-z0-9]([\\w.-]{0,98}[A-Za-z0-9])?")
                        && !Identifiers.isDeviceName(text.replaceFirst("\\..*", "")),
                "it also names a folder, so use letters and digits with dots or hyphens between, as in my-bakery");
        String version = request.valid(
                        VERSION,
                        text -> text.matches("\\d[\\w.-]{0,99}"),
                        "this is the project's version, such as 1.0.0-SNAPSHOT; the API's is -DapiVersion")
                .orElse("0.1.0-SNAPSHOT");
        Optional<String> packageName =
                request.valid(PACKAGE, Project::isPackage, "write a Java package in ASCII, such as com.example.bakery");
        return first.map(kind -> {
            String group =
                    groupId.orElseGet(() -> reverseDomain(kind.groupVersion().group()));
            String artifact =
                    artifactId.orElse(kind.name().toLowerCase(Locale.ROOT) + (controller ? "-controller" : "-client"));
            String base = packageName.orElseGet(() -> packageOf(group + "." + artifact));
            return new Project(parent.resolve(artifact), controller, group, artifact, version, base);
        });
    }

    /** Reports the options that describe another project than this one. */
    void mustMatch(Request request) {
        request.mustBe(TYPE, type(), "this project");
        request.mustBe(GROUP_ID, groupId, "this project");
        request.mustBe(ARTIFACT_ID, artifactId, "this project");
        request.mustBe(VERSION, version, "this project");
        request.mustBe(PACKAGE, packageName, "this project");
    }

    String type() {
        return controller ? "controller" : "client";
    }

    /** The name of the manager, its Lease, its image and its objects in the cluster. */
    String name() {
        String name = artifactId.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        name = name.substring(0, Math.min(name.length(), MAX_NAME)).replaceAll("^-|-$", "");
        // Or else its namespace would be kube-system.
        return name.equals("kube") ? "kube-controller" : name;
    }

    /** Annotated types go below this, and fabric8's CRD generator looks nowhere else. */
    String typesPackage() {
        return packageName + ".apis";
    }

    /** Returns what every template knows of the project. */
    Map<String, Object> values() {
        Map<String, Object> values = new HashMap<>();
        values.put("controller", controller);
        values.put("type", type());
        values.put("groupId", groupId);
        values.put("artifactId", artifactId);
        values.put("version", version);
        values.put("package", packageName);
        values.put("typesPackage", typesPackage());
        values.put("typesFolder", folder(typesPackage()));
        values.put("name", name());
        values.put("namespace", name() + "-system");
        // The name of a Service must start with a letter.
        values.put("service", Character.isDigit(name().charAt(0)) ? "webhook-" + name() : name() + "-webhook");
        return values;
    }

    String mainPath(String className) {
        return javaPath("main", packageName, className);
    }

    String testPath(String className) {
        return javaPath("test", packageName, className);
    }

    static String javaPath(String root, String packageName, String className) {
        return "src/" + root + "/java/" + folder(packageName) + "/" + className + ".java";
    }

    static String folder(String packageName) {
        return packageName.replace('.', '/');
    }

    private static boolean isPackage(String name) {
        Problems problems = new Problems();
        ApiNamer.checkPackageName(name, problems);
        return problems.isEmpty() && name.matches("[\\w.]{1,253}");
    }

    /** {@code shop.example.com} and {@code example.com} both give {@code com.example}. */
    private static String reverseDomain(String group) {
        List<String> labels = new ArrayList<>(List.of(group.split("\\.", -1)));
        Collections.reverse(labels);
        return String.join(".", labels.size() > 2 ? labels.subList(0, labels.size() - 1) : labels);
    }

    private static String packageOf(String text) {
        return List.of(text.toLowerCase(Locale.ROOT).replaceAll("[-_]", "").split("\\.", -1)).stream()
                .filter(part -> !part.isEmpty())
                .map(part -> Character.isDigit(part.charAt(0)) ? "_" + part : part)
                .map(part -> Identifiers.isKeyword(part) || Identifiers.isDeviceName(part) ? part + "_" : part)
                .collect(Collectors.joining("."))
                .replaceFirst("^java\\.", "java_.");
    }
}
