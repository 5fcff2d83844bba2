package io.kindsmith.codegen.internal.workspace;

import io.kindsmith.codegen.Tree;
import io.kindsmith.codegen.internal.model.Marker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A project's folders, and the steps that the generate goal takes in them. */
final class Folders {
    static final String BUILT = "target/generated";
    static final String COMMITTED = "src";

    final Path base;
    String output;
    Set<String> packages = Set.of();
    Set<String> usersResources = Set.of();
    String usersServices = "";
    Consumer<Path> listener = file -> {};

    Folders(Path base, String output) {
        this.base = base;
        this.output = output;
    }

    record Generated(Map<String, String> sources, Map<String, String> resources) {}

    /** Returns what a generator would give: an entry point, and for each kind a class, a CRD and a service line. */
    static Generated generated(String packageName, String... kinds) {
        String folder = packageName.replace('.', '/');
        Map<String, String> sources = new TreeMap<>();
        Map<String, String> resources = new TreeMap<>();
        sources.put(folder + "/Clientset.java", source("Clientset of " + List.of(kinds)));
        for (String kind : kinds) {
            sources.put(folder + "/g" + kind + "/v1/" + kind + ".java", source(kind));
            resources.put("META-INF/fabric8/" + kind + ".yml", "kind: " + kind);
            resources.merge(ServiceFile.PATH, packageName + "." + kind + "\n", String::concat);
        }
        return new Generated(sources, resources);
    }

    static String source(String body) {
        return Marker.LINE + "\nclass " + body + " {}\n";
    }

    Layout layout(String packageName) {
        Set<String> others = new HashSet<>(packages);
        others.remove(packageName);
        return new Layout(
                base,
                base.resolve("target"),
                base.resolve(output),
                base.resolve("target/classes"),
                List.of(base.resolve(COMMITTED)),
                packageName,
                others);
    }

    boolean isCurrent(String packageName, String... kinds) throws IOException {
        return new Output(layout(packageName)).isCurrent(List.of(kinds).toString(), usersResources::contains);
    }

    Plan plan(String packageName, String... kinds) throws IOException {
        return new Output(layout(packageName))
                .plan(generated(packageName, kinds).sources());
    }

    Output.Summary generate(String packageName, String... kinds) throws IOException {
        Output files = new Output(layout(packageName));
        Generated generated = generated(packageName, kinds);
        Disk disk = new Disk(listener);
        String fingerprint = List.of(kinds).toString();
        Output.Summary summary = files.isCurrent(fingerprint, usersResources::contains)
                ? files.unchanged()
                : files.update(
                        fingerprint,
                        kinds.length,
                        List.of(),
                        files.plan(generated.sources()),
                        generated.resources(),
                        usersResources::contains,
                        disk);
        ServiceFile.merge(layout(packageName), usersServices, disk);
        return summary;
    }

    /** Gives each source a class and a nested one. */
    void compile() throws IOException {
        for (String source : sources()) {
            write("target/classes/" + source.replace(".java", ".class"), "");
            write("target/classes/" + source.replace(".java", "$Builder.class"), "");
        }
    }

    Set<String> sources() throws IOException {
        return Tree.contents(base.resolve(output)).keySet();
    }

    Map<String, String> classes() throws IOException {
        return Tree.contents(base.resolve("target/classes"));
    }

    void write(String path, String text) throws IOException {
        Tree.write(base.resolve(path), text);
    }
}
