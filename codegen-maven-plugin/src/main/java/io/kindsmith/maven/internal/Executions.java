package io.kindsmith.maven.internal;

import io.kindsmith.codegen.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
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

/** A module's executions of generate, check and lock, as its POM has them. Each is known by the package it generates. */
public final class Executions {
    private static final String COMMAND_LINE = "default-cli";
    private static final Set<String> PACKAGE_GOALS = Set.of("generate", "check", "lock");
    private static final String PACKAGE_NAME = "packageName";
    private static final String PROPERTY_PREFIX = "kindsmith.";

    private final MavenSession session;
    private final MavenProject project;
    private final MojoExecution current;
    private final List<Declared> declared;

    private record Declared(
            String id, List<String> goals, String packageName, boolean hasOwnConfiguration, Xpp3Dom configuration) {}

    public Executions(MavenSession session, MavenProject project, MojoExecution current) {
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

    /** Returns the folders that the module's other executions read schema files from. */
    Stream<SchemaFolder> otherSchemaFolders(String packageName) {
        return declared.stream()
                .filter(other -> !other.packageName().equals(packageName))
                .flatMap(other -> schemaFolders(other.configuration()));
    }

    /** Adds the schema files that the module's generate executions read, and returns whether there is any execution. */
    public boolean addGeneratedFrom(SchemaFiles schemas) throws IOException {
        List<Xpp3Dom> configurations = declared.stream()
                .filter(other -> other.goals().contains("generate"))
                .map(Declared::configuration)
                .toList();
        for (Xpp3Dom configuration : configurations) {
            List<Xpp3Dom> sources = items(configuration, "crdSources");
            Optional<String> directory = setting(configuration, "crdDirectory");
            if (directory.isPresent() || sources.isEmpty()) {
                schemas.addDirectory(directory
                        .map(path -> folder(path, Patterns.ALL).directory().toFile())
                        .orElse(null));
            }
            for (Xpp3Dom source : sources) {
                schemas.addSource(
                        text(source, "artifact").orElse(null),
                        text(source, "directory").orElse(null),
                        patterns(source));
            }
        }
        return !configurations.isEmpty();
    }

    private Stream<SchemaFolder> schemaFolders(Xpp3Dom configuration) {
        List<Xpp3Dom> sources = items(configuration, "crdSources");
        Optional<String> directory = setting(configuration, "crdDirectory")
                .or(() -> sources.isEmpty() ? Optional.of(SchemaFolder.DEFAULT) : Optional.empty());
        return Stream.concat(
                directory.map(path -> folder(path, Patterns.ALL)).stream(),
                sources.stream()
                        .filter(source -> text(source, "artifact").isEmpty())
                        .flatMap(source ->
                                text(source, "directory").map(path -> folder(path, patterns(source))).stream()));
    }

    private SchemaFolder folder(String path, Patterns patterns) {
        return new SchemaFolder(
                ProjectPaths.of(project.getBasedir()).resolve(path).normalize(), patterns);
    }

    private static Patterns patterns(Xpp3Dom source) {
        return new Patterns(
                items(source, "includes").stream().map(Xpp3Dom::getValue).toList(),
                items(source, "excludes").stream().map(Xpp3Dom::getValue).toList());
    }

    /** {@code mvn kindsmith:generate} sees no execution's own configuration, and would generate something else. */
    public void checkCommandLine(List<Problem> problems) {
        boolean isConfiguredByProperties = session.getUserProperties().stringPropertyNames().stream()
                .anyMatch(name -> name.startsWith(PROPERTY_PREFIX));
        if (isCommandLine()
                && !isConfiguredByProperties
                && !declared.isEmpty()
                && declared.stream()
                        .allMatch(other ->
                                other.hasOwnConfiguration() && !other.id().equals(COMMAND_LINE))) {
            problems.add(Problem.of(
                    "configuration",
                    "ExecutionNeeded",
                    "the plugin is configured in its executions, so name them: mvn "
                            + declared.stream()
                                    .map(other -> "kindsmith:" + current.getGoal() + "@" + other.id())
                                    .collect(Collectors.joining(" "))));
        }
    }

    /**
     * Returns the executions that a goal on the command line should run as, one for each package, because they have
     * configuration that it does not see. There are none if the command line names a package, or sees all there is.
     */
    public List<String> standInsForCommandLine() {
        if (!isCommandLine()
                || session.getUserProperties().containsKey(PROPERTY_PREFIX + PACKAGE_NAME)
                || declared.stream().noneMatch(Declared::hasOwnConfiguration)
                || declared.stream().anyMatch(other -> other.id().equals(COMMAND_LINE))) {
            return List.of();
        }
        Map<String, String> byPackage = new TreeMap<>();
        declared.stream()
                .sorted(Comparator.comparing(other -> !other.goals().contains("generate")))
                .forEach(other -> byPackage.putIfAbsent(other.packageName(), other.id()));
        return List.copyOf(byPackage.values());
    }

    /** Fails if another execution of this build has generated the package: each would delete the other's files. */
    public void claim(String packageName, List<Problem> problems) {
        if (current.getSource() == MojoExecution.Source.CLI) {
            return;
        }
        // The plugin context lasts for one build, whereas an IDE keeps the project.
        Object first = session.getPluginContext(current.getMojoDescriptor().getPluginDescriptor(), project)
                .putIfAbsent(packageName, current.getExecutionId());
        if (first != null && !first.equals(current.getExecutionId())) {
            problems.add(Problem.of(
                    PACKAGE_NAME,
                    "DuplicatePackage",
                    "the executions " + first + " and " + current.getExecutionId() + " both generate " + packageName
                            + ": give each a packageName of its own"));
        }
    }

    /** Returns the command that generates what the current execution checks. */
    public String generateCommand(String packageName) {
        boolean isGenerateBound = declared.stream()
                .anyMatch(other -> other.goals().contains("generate")
                        && other.packageName().equals(packageName));
        boolean isCheckBound = declared.stream().anyMatch(other -> other.goals().contains("check"));
        boolean isModule = !session.getRequest()
                .getBaseDirectory()
                .equals(project.getBasedir().getAbsolutePath());
        List<String> words = new ArrayList<>(List.of("mvn"));
        // Running the phase uses each execution's own configuration, but a bound check would fail before it.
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
                    if (!execution.getGoals().isEmpty() && Collections.disjoint(execution.getGoals(), PACKAGE_GOALS)) {
                        continue;
                    }
                    Xpp3Dom configuration = Stream.of(execution.getConfiguration(), plugin.getConfiguration())
                            .filter(Xpp3Dom.class::isInstance)
                            .map(dom -> new Xpp3Dom((Xpp3Dom) dom))
                            .reduce(Xpp3Dom::mergeXpp3Dom)
                            .orElseGet(() -> new Xpp3Dom("configuration"));
                    // An execution with no goals is still run as kindsmith:generate@ID.
                    found.add(new Declared(
                            execution.getId(),
                            "none".equals(execution.getPhase()) ? List.of() : execution.getGoals(),
                            PackageNames.orDefault(
                                    setting(configuration, PACKAGE_NAME).orElse(null), project.getGroupId()),
                            // Maven has copied the plugin's configuration into each execution's.
                            !Objects.equals(execution.getConfiguration(), plugin.getConfiguration()),
                            configuration));
                }
            }
        }
        return found;
    }

    /** Finds a parameter's value as Maven would: in the configuration, or else in its property. */
    private Optional<String> setting(Xpp3Dom configuration, String name) {
        return text(configuration, name)
                .or(() -> Stream.of(session.getUserProperties(), session.getSystemProperties(), project.getProperties())
                        .map(properties -> properties.getProperty(PROPERTY_PREFIX + name, ""))
                        .filter(value -> !value.isBlank())
                        .findFirst());
    }

    private static Optional<String> text(Xpp3Dom parent, String name) {
        return Optional.ofNullable(parent.getChild(name)).map(Xpp3Dom::getValue).filter(value -> !value.isBlank());
    }

    private static List<Xpp3Dom> items(Xpp3Dom parent, String name) {
        Xpp3Dom list = parent.getChild(name);
        return list == null ? List.of() : List.of(list.getChildren());
    }
}
