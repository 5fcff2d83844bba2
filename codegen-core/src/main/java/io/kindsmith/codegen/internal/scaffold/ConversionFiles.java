package io.kindsmith.codegen.internal.scaffold;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.scaffold.Naming.Named;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A kind's conversion: its class, with a spoke for each version but the hub, its test, and the patch of its CRD. */
record ConversionFiles(Project project, KindNames names, Changes changes) {

    private static final Pattern HUB = Pattern.compile("\\bhub\\s*\\(\\s*([\\w.]+)\\.TYPE\\b");

    /** Returns the hub that the class names, if there is a class. The user may have moved it to another version. */
    Optional<Named> hubAmong(List<Named> versions) throws IOException {
        String code = JavaText.code(changes.text(path()));
        return HUB.matcher(code)
                .results()
                .map(hub -> hub.group(1))
                .flatMap(name -> versions.stream().filter(version -> {
                    ClassName client = version.resource().client();
                    return name.equals(client.canonicalName())
                            || (name.equals(client.simpleName()) && code.contains("import " + client + ";"));
                }))
                .findFirst();
    }

    /** Adds what is missing to the changes, and returns whether there was anything. */
    boolean plan(Named hub, List<Named> versions, WebhookServer server) throws IOException {
        String code = JavaText.code(changes.text(path()));
        List<String> spokes = versions.stream()
                .filter(version -> !version.equals(hub))
                .filter(version -> !code.contains(version.resource().client().canonicalName()))
                .map(ConversionFiles::spoke)
                .toList();
        if (changes.exists(path())) {
            for (String spoke : spokes) {
                changes.insert(path(), spoke);
            }
            return !spokes.isEmpty();
        }
        Map<String, Object> values = names.values(project, hub);
        values.put(
                "spokes",
                spokes.stream()
                        .map(spoke -> spoke.indent(12))
                        .collect(Collectors.joining())
                        .stripTrailing());
        values.put(
                "deprecated",
                versions.stream().anyMatch(version -> version.resource().kind().deprecation() != null));
        changes.create(path(), Template.render("Conversion.java", values));
        changes.create(
                project.testPath(names.stem() + "ConversionTest"), Template.render("ConversionTest.java", values));
        server.register(names.stem() + "Conversion");
        server.patchCrd(names.slug() + "-conversion.yaml", values);
        return true;
    }

    private static String spoke(Named version) {
        String name = version.version().accessor();
        return Template.render(
                        "spoke.txt",
                        Map.of("client", version.resource().client(), "spoke", name.equals("hub") ? "spoke" : name))
                .strip();
    }

    private String path() {
        return project.mainPath(names.stem() + "Conversion");
    }
}
