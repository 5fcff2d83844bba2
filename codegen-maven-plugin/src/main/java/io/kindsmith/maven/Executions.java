package io.kindsmith.maven;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.Profile;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** The plugin's executions in one module, as its POM has them. Each is known by the package it generates. */
final class Executions {
    private static final String COMMAND_LINE = "default-cli";
    private static final String PACKAGE_NAME = "packageName";
    private static final String PROPERTY_PREFIX = "kindsmith.";

    private final MavenSession session;
    private final MavenProject project;
    private final MojoExecution current;
    private final List<Declared> declared;

    private record Declared(String id, List<String> goals, String packageName, boolean hasOwnConfiguration) {}

    Executions(MavenSession session, MavenProject project, MojoExecution current) {
        this.session = session;
        this.project = project;
        this.current = current;
        this.declared = declaredIn(project.getBuildPlugins());
    }

    /**
     * Returns the packages of the module's other executions.
     *
     * @param withInactive whether to count those of inactive profiles, whose committed output is still wanted
     */
    Set<String> otherPackages(String packageName, boolean withInactive) {
        List<Declared> all = new ArrayList<>(declared);
        for (MavenProject pom = project; withInactive && pom != null; pom = pom.getParent()) {
            for (Profile profile : pom.getModel().getProfiles()) {
                if (profile.getBuild() != null) {
                    all.addAll(declaredIn(profile.getBuild().getPlugins()));
                }
            }
        }
        Set<String> packages = all.stream().map(Declared::packageName).collect(Collectors.toCollection(TreeSet::new));
        packages.remove(packageName);
        return packages;
    }

    /** {@code mvn kindsmith:generate} sees no execution's own configuration, and would generate something else. */
    void checkCommandLine(Faults faults) {
        boolean isConfiguredByProperties = session.getUserProperties().stringPropertyNames().stream()
                .anyMatch(name -> name.startsWith(PROPERTY_PREFIX));
        if (isCommandLine()
                && !isConfiguredByProperties
                && !declared.isEmpty()
                && declared.stream()
                        .allMatch(other ->
                                other.hasOwnConfiguration() && !other.id().equals(COMMAND_LINE))) {
            faults.add(
                    "configuration",
                    "ExecutionNeeded",
                    "the plugin is configured in its executions, so name them: mvn "
                            + declared.stream()
                                    .map(other -> "kindsmith:" + current.getGoal() + "@" + other.id())
                                    .collect(Collectors.joining(" ")));
        }
    }

    /** Fails if another execution of this build has generated the package: each would delete the other's files. */
    void claim(String packageName, Faults faults) {
        if (current.getSource() == MojoExecution.Source.CLI) {
            return;
        }
        // The plugin context lasts for one build, whereas an IDE keeps the project.
        Object first = session.getPluginContext(current.getMojoDescriptor().getPluginDescriptor(), project)
                .putIfAbsent(packageName, current.getExecutionId());
        if (first != null && !first.equals(current.getExecutionId())) {
            faults.add(
                    PACKAGE_NAME,
                    "DuplicatePackage",
                    "the executions " + first + " and " + current.getExecutionId() + " both generate " + packageName
                            + ": give each a packageName of its own");
        }
    }

    /** Returns the command that generates what the current execution checks. */
    String generateCommand(String packageName) {
        boolean isGenerateBound = declared.stream()
                .anyMatch(other -> other.goals().contains("generate")
                        && other.packageName().equals(packageName));
        boolean isCheckBound = declared.stream().anyMatch(other -> other.goals().contains("check"));
        boolean isModule = !session.getRequest()
                .getBaseDirectory()
                .equals(project.getBasedir().getAbsolutePath());
        List<String> words = new ArrayList<>(List.of("mvn"));
        // A phase is the surest way to the right configuration, but a bound check would fail first.
        boolean usePhase = isGenerateBound && !isCheckBound;
        if (usePhase) {
            words.add("generate-sources");
        } else {
            String prefix = project.getPlugin(current.getPlugin().getKey()) != null
                    ? "kindsmith"
                    : current.getPlugin().getKey() + ":" + current.getVersion();
            words.add(prefix + ":generate" + (isCommandLine() ? "" : "@" + current.getExecutionId()));
        }
        if (usePhase && isModule) {
            words.addAll(List.of("-pl", ":" + project.getArtifactId(), "-am"));
        }
        if (!session.getRequest().getActiveProfiles().isEmpty()) {
            Set<String> profiles = new TreeSet<>(session.getRequest().getActiveProfiles());
            profiles.removeAll(session.getSettings().getActiveProfiles());
            profiles.forEach(profile -> words.add("-P" + profile));
        }
        session.getUserProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith(PROPERTY_PREFIX))
                .sorted()
                .forEach(name -> words.add(
                        "-D" + name + "=" + session.getUserProperties().getProperty(name)));
        return words.stream().map(Executions::quote).collect(Collectors.joining(" "));
    }

    static String quote(String word) {
        return word.matches("[\\w@:=,./+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    private boolean isCommandLine() {
        return COMMAND_LINE.equals(current.getExecutionId());
    }

    private List<Declared> declaredIn(List<Plugin> plugins) {
        List<Declared> found = new ArrayList<>();
        for (Plugin plugin : plugins) {
            if (plugin.getKey().equals(current.getPlugin().getKey())) {
                for (PluginExecution execution : plugin.getExecutions()) {
                    // An execution with no goals is still run as kindsmith:generate@ID.
                    found.add(new Declared(
                            execution.getId(),
                            "none".equals(execution.getPhase()) ? List.of() : execution.getGoals(),
                            packageName(plugin, execution),
                            // Maven has copied the plugin's configuration into each execution's.
                            !Objects.equals(execution.getConfiguration(), plugin.getConfiguration())));
                }
            }
        }
        return found;
    }

    private String packageName(Plugin plugin, PluginExecution execution) {
        String property = PROPERTY_PREFIX + PACKAGE_NAME;
        String name = Stream.of(
                        child(execution.getConfiguration()),
                        child(plugin.getConfiguration()),
                        session.getUserProperties().getProperty(property),
                        session.getSystemProperties().getProperty(property),
                        project.getProperties().getProperty(property))
                .filter(value -> value != null && !value.isBlank())
                .findFirst()
                .orElse(null);
        return PackageNames.orDefault(name, project.getGroupId());
    }

    private static @Nullable String child(@Nullable Object configuration) {
        return configuration instanceof Xpp3Dom dom && dom.getChild(PACKAGE_NAME) != null
                ? dom.getChild(PACKAGE_NAME).getValue()
                : null;
    }
}
