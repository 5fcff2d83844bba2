package io.kindsmith.maven.internal;

import io.kindsmith.codegen.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Finds the settings of a project's other plugins that would break its build without a clear error. */
public final class OtherPlugins {
    /** Any of these shows that the author has chosen what fabric8's CRD generator reads, or where it writes. */
    private static final List<String> CRD_CHOICES =
            List.of("inclusions", "exclusions", "customResourceClasses", "classesToScan", "outputDirectory", "skip");

    private final MavenProject project;
    private final Properties commandLine;

    public OtherPlugins(MavenProject project, Properties commandLine) {
        this.commandLine = commandLine;
        this.project = project;
    }

    /** For a project with generated models, which fabric8's CRD generator cannot tell from the author's own types. */
    public void checkCrdGenerator(List<Problem> problems) {
        Plugin plugin = project.getPlugin("io.fabric8:crd-generator-maven-plugin");
        if (plugin != null && plugin.getExecutions().stream().anyMatch(it -> scansEverything(plugin, it))) {
            problems.add(Problem.of(
                    "pom.xml",
                    "CrdWouldBeReplaced",
                    "crd-generator-maven-plugin would also find the models generated from your CRD files, and replace"
                            + " those CRDs with ones that lack their validation: add"
                            + " <inclusions><packages><package>YOUR.TYPES.</package></packages></inclusions> to its"
                            + " configuration, with the package of your annotated types"));
        }
    }

    /** Warns of the plugin versions that Maven 3.8 defaults to, which predate Java 17 and JUnit 5. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        olderThan("maven-compiler-plugin", "3.6")
                .filter(plugin -> !sets(plugin, "maven.compiler.", "source"))
                .ifPresent(plugin -> warnings.add("maven-compiler-plugin " + plugin.getVersion()
                        + " ignores maven.compiler.release, and generated code needs Java 17: pin a newer one in the"
                        + " POM, such as 3.16.0"));
        olderThan("maven-surefire-plugin", "2.22")
                .filter(plugin -> project.getDependencies().stream()
                        .anyMatch(it -> it.getArtifactId().equals("kindsmith-testkit")))
                .ifPresent(plugin -> warnings.add("maven-surefire-plugin " + plugin.getVersion()
                        + " passes without running JUnit 5 tests, such as those on the test kit: pin a newer one in"
                        + " the POM, such as 3.6.1"));
        return warnings;
    }

    /**
     * Explains syntax errors in a project that is compiled by another JDK than Maven's, or for a newer Java.
     *
     * @param running the feature release of the JDK that runs Maven
     */
    public Optional<Problem> explainSyntaxErrors(int running) {
        Plugin compiler = project.getPlugin("org.apache.maven.plugins:maven-compiler-plugin");
        List<Xpp3Dom> configurations =
                compiler == null ? List.of() : configurations(compiler).toList();
        Stream<String> configured = configurations.stream()
                .flatMap(dom -> Stream.of(dom.getChild("release"), dom.getChild("source")))
                .filter(Objects::nonNull)
                .map(Xpp3Dom::getValue);
        Stream<String> properties = Stream.of("maven.compiler.release", "maven.compiler.source")
                .map(name ->
                        commandLine.getProperty(name, project.getProperties().getProperty(name)));
        OptionalInt level = Stream.concat(configured, properties)
                .filter(text -> text != null && text.strip().matches("(1\\.)?\\d{1,4}"))
                .mapToInt(text -> Integer.parseInt(text.strip().replaceFirst("^1\\.", "")))
                .max();
        boolean otherJdk = project.getPlugin("org.apache.maven.plugins:maven-toolchains-plugin") != null
                || (compiler != null
                        && (sets(compiler, "maven.compiler.", "jdkToolchain")
                                || sets(compiler, "maven.compiler.", "executable")));
        if (level.isPresent() ? level.getAsInt() <= running : !otherJdk) {
            return Optional.empty();
        }
        return Optional.of(Problem.of(
                "pom.xml",
                "NewerJava",
                "Kindsmith parses Java source with the JDK that runs Maven, which is " + running + ", and not with a"
                        + " toolchain. If the source is valid "
                        + (level.isPresent()
                                ? "Java " + level.getAsInt() + ", set JAVA_HOME to a JDK " + level.getAsInt()
                                        + " or newer"
                                : "for the toolchain's compiler, set JAVA_HOME to the toolchain's JDK")
                        + " and run Maven again, or keep newer syntax out of the files that are named above"));
    }

    private static Stream<Xpp3Dom> configurations(Plugin plugin) {
        return Stream.concat(
                        Stream.of(plugin.getConfiguration()),
                        plugin.getExecutions().stream().map(PluginExecution::getConfiguration))
                .filter(Xpp3Dom.class::isInstance)
                .map(Xpp3Dom.class::cast);
    }

    private boolean scansEverything(Plugin plugin, PluginExecution execution) {
        return execution.getGoals().contains("generate")
                && !"none".equals(execution.getPhase())
                && CRD_CHOICES.stream().noneMatch(name -> sets(plugin, "fabric8.crd-generator.", name));
    }

    private Optional<Plugin> olderThan(String artifactId, String version) {
        return Optional.ofNullable(project.getPlugin("org.apache.maven.plugins:" + artifactId))
                .filter(plugin -> plugin.getVersion() != null
                        && new ComparableVersion(plugin.getVersion()).compareTo(new ComparableVersion(version)) < 0);
    }

    private boolean sets(Plugin plugin, String propertyPrefix, String parameter) {
        return commandLine.containsKey(propertyPrefix + parameter)
                || project.getProperties().containsKey(propertyPrefix + parameter)
                || configurations(plugin).anyMatch(dom -> dom.getChild(parameter) != null);
    }
}
