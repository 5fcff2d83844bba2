package io.kindsmith.codegen;

import static io.kindsmith.codegen.Report.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.codegen.internal.classpath.Fabric8Names;
import io.kindsmith.codegen.internal.lock.LockFile;
import io.kindsmith.codegen.internal.lock.LockUpdate;
import io.kindsmith.codegen.internal.model.Marker;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.workspace.Disk;
import io.kindsmith.codegen.internal.workspace.Fingerprint;
import io.kindsmith.codegen.internal.workspace.JavaSources;
import io.kindsmith.codegen.internal.workspace.Layout;
import io.kindsmith.codegen.internal.workspace.Output;
import io.kindsmith.codegen.internal.workspace.Plan;
import io.kindsmith.codegen.internal.workspace.ServiceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps a module's generated files in step with its input. Only files that were generated are ever replaced or deleted.
 * Different modules may be worked on concurrently, but the packages of one module only in turn.
 *
 * <p>If the base directory has a {@code kindsmith.lock}, whatever still exists keeps the Java name and type it has there.
 */
public final class Workspace {
    private final GeneratorOptions options;
    private final BuildModule module;
    private final Path base;
    private final Layout layout;
    private final JavaSources javaSources;
    private final ModuleLock lock;
    private final List<String> warnings = new ArrayList<>();

    private Workspace(GeneratorOptions options, BuildModule module) throws IOException {
        this.options = options;
        this.module = module;
        this.base = options.baseDirectory.toAbsolutePath().normalize();
        this.layout = new Layout(
                base,
                resolve(module.buildDirectory()),
                resolve(module.outputDirectory()),
                resolve(module.classesDirectory()),
                resolve(module.sourceRoots()),
                options.packageName,
                module.otherPackages());
        this.javaSources = JavaSources.read(resolve(options.sourceRoots), options.encoding, false);
        this.lock = new ModuleLock(base, module, warnings);
    }

    /**
     * Writes the sources and resources that differ, and deletes those that are no longer generated. If nothing has
     * changed since the last run, it parses nothing. The next run repairs whatever an interrupted one left. What
     * is new is added to the lock, if there is one.
     *
     * @throws GenerationException if the input is at fault, a user's file is in the way, or a change would break callers
     *     of what is locked; no file has been changed
     */
    public static Report generate(GeneratorOptions options, BuildModule module)
            throws GenerationException, IOException {
        return new Workspace(options, module).generate();
    }

    /**
     * Compares the Java files and the lock with those that {@link #generate} would leave, and writes nothing. The report
     * does not pass if they differ, and names the files.
     *
     * @throws GenerationException if the input is at fault, a user's file is in the way, or a change would break callers
     *     of what is locked
     */
    public static Report check(GeneratorOptions options, BuildModule module) throws GenerationException, IOException {
        return new Workspace(options, module).check();
    }

    /**
     * Records this package's Java names and types in {@code kindsmith.lock}, and writes nothing else. If the file is
     * there, it keeps every name that it can, and accepts the changes that break callers: the report warns of each.
     *
     * @throws GenerationException if the input or the lock is at fault; the lock has not been changed
     */
    public static Report lock(GeneratorOptions options, BuildModule module) throws GenerationException, IOException {
        return new Workspace(options, module).lock();
    }

    private Report generate() throws GenerationException, IOException {
        Output output = new Output(layout);
        Disk disk = new Disk(module::fileChanged);
        Predicate<String> isUsersResource = path -> !module.findResources(path).isEmpty();
        String input = fingerprint();
        String result;
        if (output.isCurrent(withLock(input), isUsersResource)) {
            Output.Summary summary = output.unchanged();
            warnings.addAll(output.warnings());
            result = "Up to date: " + describe(summary.kinds(), summary.files(), "file");
        } else {
            Generator.Named named = name();
            String newLock = lock.additions(named);
            GeneratedCode code = Generator.emit(named, options.header);
            Plan plan = plan(output, code);
            if (newLock != null) {
                lock.write(newLock, disk);
            }
            Output.Summary summary = output.update(
                    withLock(input),
                    code.kinds().size(),
                    named.input().classes().warnings(),
                    plan,
                    code.resources(),
                    isUsersResource,
                    disk);
            result = "Generated " + describe(summary.kinds(), summary.files(), "file") + ": " + summary.written()
                    + " written, " + summary.deleted() + " deleted"
                    + (newLock == null ? "" : "; updated " + LockFile.NAME);
        }
        mergeServices(disk);
        return new Report(true, List.of(result), warnings);
    }

    private Report check() throws GenerationException, IOException {
        Generator.Named named = name();
        Map<String, Plan.Difference> stale = new LinkedHashMap<>();
        if (lock.additions(named) != null) {
            stale.put(LockFile.NAME, Plan.Difference.CHANGED);
        }
        GeneratedCode code = Generator.emit(named, options.header);
        plan(new Output(layout), code).differences().forEach((path, how) -> stale.put(sourceName(path), how));
        List<String> lines = new ArrayList<>();
        if (stale.isEmpty()) {
            lines.add("Up to date: "
                    + describe(code.kinds().size(), code.sources().size(), "Java file"));
        } else {
            lines.add(count(stale.size(), "generated file") + (stale.size() == 1 ? " is stale:" : " are stale:"));
            stale.forEach((path, difference) -> lines.add(
                    String.format(Locale.ROOT, "  %-8s %s", difference.name().toLowerCase(Locale.ROOT), path)));
        }
        return new Report(stale.isEmpty(), lines, warnings);
    }

    private Report lock() throws GenerationException, IOException {
        Generator.Named named = name();
        LockUpdate update = lock.update(named);
        update.breaks().forEach(entry -> warnings.add("Accepted: " + entry.message()));
        String result = !update.changed() ? "Up to date: " : lock.exists() ? "Updated " : "Wrote ";
        if (update.changed()) {
            lock.write(update.text(), new Disk(module::fileChanged));
        }
        String kinds = count(named.api().resources().size(), "kind");
        return new Report(
                true, List.of(result + LockFile.NAME + ", " + kinds + " in " + options.packageName), warnings);
    }

    /** The lock is an input that a run may change, so it is added last. */
    private String withLock(String input) {
        Fingerprint fingerprint = new Fingerprint();
        fingerprint.add(input);
        fingerprint.add(lock.fingerprint());
        return fingerprint.value();
    }

    /** Returns a text that changes with anything that may change the result. */
    private String fingerprint() throws IOException {
        Fingerprint fingerprint = new Fingerprint();
        fingerprint.add(Runtime.version().toString());
        options.settings().forEach(setting -> fingerprint.add(setting.toString()));
        options.schemaFiles.forEach(fingerprint::addContent);
        for (Path jar : resolve(module.generatorClassPath())) {
            fingerprint.addClasses(jar);
        }
        for (Path entry : options.classPath) {
            if (readsUsersTypes() || Fabric8Names.isJar(entry)) {
                fingerprint.addClasses(entry);
            }
        }
        if (readsUsersTypes()) {
            fingerprint.add(javaSources.checksums().toString());
            for (SourceDependency dependency : module.sourceDependencies()) {
                fingerprint.add(JavaSources.read(dependency.sourceRoots(), options.encoding, true)
                        .checksums()
                        .toString());
            }
        }
        return fingerprint.value();
    }

    /** If not, Java files are no input, so that editing a controller does not cause its CRDs to be parsed again. */
    private boolean readsUsersTypes() {
        return javaSources.mentionGenClient() || options.namesClasses();
    }

    private Generator.Named name() throws GenerationException, IOException {
        Outline locked = lock.outline(options.packageName);
        TemporaryClasses classes = new TemporaryClasses();
        try (classes) {
            List<Path> classPath =
                    classes.addTo(options.classPath, readsUsersTypes() ? module.sourceDependencies() : List.of());
            classes.failures().forEach(failure -> warnings.add(failure.toString()));
            Generator.Named named = Generator.name(options.pipeline(classPath), locked);
            warnings.addAll(named.input().classes().warnings());
            return named;
        } catch (GenerationException e) {
            // A module that did not compile may be why a class is missing.
            throw new GenerationException(Stream.concat(e.problems().stream(), classes.failures().stream())
                    .toList());
        }
    }

    private Plan plan(Output output, GeneratedCode code) throws GenerationException, IOException {
        Plan plan = output.plan(code.sources());
        Problems problems = new Problems();
        for (String path : plan.conflicts()) {
            problems.add(
                    Position.of(sourceName(path)),
                    "FileInTheWay",
                    "a generated file belongs here, and this one lacks the comment \"" + Marker.LINE
                            + "\": rename or delete it, or choose another packageName");
        }
        GenerationException.throwIfAny(problems);
        return plan;
    }

    private void mergeServices(Disk disk) throws IOException {
        StringBuilder usersText = new StringBuilder();
        for (Path file : resolve(module.findResources(ServiceFile.PATH))) {
            usersText.append(usersText.isEmpty() ? "" : "\n").append(new String(Files.readAllBytes(file), UTF_8));
        }
        if (ServiceFile.merge(layout, usersText.toString(), disk)) {
            module.excludeResources(ServiceFile.PATH);
        }
    }

    private String sourceName(String path) {
        return Disk.relative(base, layout.sources().resolve(path));
    }

    private String describe(int kinds, int files, String noun) {
        return count(kinds, "kind") + " in " + options.packageName + ", " + count(files, noun);
    }

    private Path resolve(Path path) {
        return base.resolve(path).normalize();
    }

    private List<Path> resolve(List<Path> paths) {
        return paths.stream().map(this::resolve).toList();
    }
}
