package io.kindsmith.maven.it;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Scaffolder;
import io.kindsmith.maven.Tree;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A scaffolded controller that has been built. Builds are slow, so this one and ScaffoldGrownIT's hold every variant.
 *
 * @param scaffoldLog what the goal printed when it wrote the project
 * @param crdsBeforeBuild the contents of {@code deploy/crds} as the scaffold left them
 */
record Scaffolded(Project project, String scaffoldLog, Map<String, String> crdsBeforeBuild, Build build) {
    static final String GOAL = "io.kindsmith:kindsmith-maven-plugin:" + Maven.VERSION + ":scaffold";
    static final String QUICK_TESTS = "-DargLine=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
    static final Path OVEN =
            Path.of("../codegen-core/src/test/resources/scaffold/oven.yaml").toAbsolutePath();

    private static Scaffolded fromTypes;

    /** Bakery, to which kinds with awkward names have been added. The spec of Main has been given another field and a rule. */
    static synchronized Scaffolded fromTypes() throws IOException {
        if (fromTypes == null) {
            Project parent = Project.empty("scaffold-types");
            String log = scaffold(parent, "-Dgroup=shop.example.com", "-Dkind=Bakery", "-DartifactId=bakery");
            Project project = new Project(parent.path("bakery"));
            add(project, "-Dkind=Main");
            add(project, "-Dgroup=int.example.com", "-Dkind=Object", "-Dplural=things");
            add(project, "-DapiVersion=core.example.com/v2beta1", "-Dkind=ConfigMap");
            add(project, "-Dgroup=shop.3-x.k8s.io", "-Dkind=Policy", "-DapiVersion=v1", "-Dscope=Cluster");
            project.edit(
                    "src/main/java/com/example/bakery/apis/shop/v1alpha1/MainSpec.java",
                    "private String message;",
                    "private String message;\n\n    public Integer loaves;");
            project.edit(
                    "src/main/java/com/example/bakery/apis/shop/v1alpha1/MainSpec.java", "public class MainSpec", """
                    @io.fabric8.generator.annotation.ValidationRule(
                            value = "!has(self.loaves) || self.loaves <= size(self.message)",
                            message = "needs a letter for each loaf")
                    public class MainSpec""");
            project.write(
                    "src/test/java/com/example/bakery/CrossFieldRuleTest.java",
                    Files.readString(Path.of("src/test/resources/CrossFieldRuleTest.java")));
            // An empty base image and no check for updates, so that no registry is asked.
            fromTypes = build(
                    project,
                    log,
                    "jib:buildTar",
                    "-Dimage=bakery:test",
                    "-Djib.from.image=scratch",
                    "-Djib.disableUpdateChecks=true",
                    "-Djib.useOnlyProjectCache=true");
        }
        return fromTypes;
    }

    /** Adds to a controller as the goal would, without the time that Maven takes to start. The build checks the result. */
    static void add(Project project, String... options) throws IOException {
        String pom = project.read("pom.xml");
        Path crds = project.path("src/main/crds");
        GeneratorOptions settings = GeneratorOptions.builder(first("packageName", pom))
                .baseDirectory(project.directory())
                .sourceRoots(List.of(project.path("src/main/java")))
                .schemaFiles(GeneratorOptions.findSchemaFiles(crds))
                .classPath(Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(Path::of)
                        .toList())
                .builtIns(List.of("v1/ConfigMap"))
                .groupNames(Pattern.compile("<group>(.+)</group><name>(.+)</name>")
                        .matcher(pom)
                        .results()
                        .collect(toMap(pin -> pin.group(1), pin -> pin.group(2))))
                .build();
        try {
            Scaffolder.addTo(
                    Stream.of(options)
                            .map(option -> option.substring("-D".length()).split("=", 2))
                            .collect(toMap(parts -> parts[0], parts -> parts[1])),
                    project.directory(),
                    new Existing(
                            "controller",
                            first("groupId", pom),
                            first("artifactId", pom),
                            first("version", pom),
                            settings,
                            crds));
        } catch (GenerationException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    private record Existing(
            String type, String groupId, String artifactId, String version, GeneratorOptions options, Path crds)
            implements Scaffolder.ExistingProject {
        @Override
        public boolean isController() {
            return !type.equals("client");
        }

        @Override
        public Optional<Path> crdDirectory(String fileName) {
            return Optional.of(crds);
        }
    }

    private static String first(String element, String pom) {
        return pom.replaceFirst("(?s).*?<" + element + ">([^<]*)<.*", "$1");
    }

    static String scaffold(Project where, String... options) {
        return where.mvn(Stream.concat(Stream.of(GOAL), Stream.of(options)).toArray(String[]::new))
                .succeeded();
    }

    static Scaffolded build(Project project, String log, String... more) throws IOException {
        Map<String, String> crds = Tree.contents(project.path("deploy/crds"));
        assertThat(crds).isNotEmpty();
        String[] arguments =
                Stream.concat(Stream.of("verify", QUICK_TESTS), Stream.of(more)).toArray(String[]::new);
        return new Scaffolded(project, log, crds, project.mvn(arguments));
    }
}
