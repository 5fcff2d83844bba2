package io.kindsmith.codegen.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.codegen.internal.model.Marker;
import io.kindsmith.codegen.internal.workspace.Plan.Difference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * One execution's files on disk, as they were when it was opened. Only {@link #update} writes. It may be interrupted
 * anywhere: the next update gives the same files as a first one would.
 */
public final class Output {
    private final Layout layout;
    private final Ledger ledger;
    /** Its own ledger and those of executions that are gone, by package. */
    private final SortedMap<String, Ledger> inherited = new TreeMap<>();

    private final Set<String> recorded = new HashSet<>();
    private final Set<String> othersResources = new HashSet<>();
    private final Survey survey;

    /** Reads the ledgers and the output folder. */
    public Output(Layout layout) throws IOException {
        this.layout = layout;
        Set<String> othersSources = new HashSet<>();
        for (Map.Entry<String, Ledger> entry : Ledger.readAll(layout.state()).entrySet()) {
            Ledger found = entry.getValue();
            Set<String> here =
                    root(found).equals(layout.sources()) ? found.sources().keySet() : Set.of();
            if (layout.otherPackages().contains(entry.getKey())) {
                othersSources.addAll(here);
                othersResources.addAll(found.resources().keySet());
            } else {
                inherited.put(entry.getKey(), found);
                recorded.addAll(here);
            }
        }
        ledger = inherited.getOrDefault(layout.packageName(), Ledger.EMPTY);
        survey = Survey.of(layout, recorded, othersSources);
    }

    /**
     * How much was done.
     *
     * @param kinds generated
     * @param files generated: sources and resources, but for the service file
     * @param written of those files
     * @param deleted sources and resources that are no longer generated
     */
    public record Summary(int kinds, int files, int written, int deleted) {}

    /** Returns the warnings about the input that the files were generated from. */
    public List<String> warnings() {
        return ledger.warnings();
    }

    /** Returns the summary of a run that found {@link #isCurrent} true. */
    public Summary unchanged() {
        return new Summary(
                ledger.kinds(), ledger.sources().size() + ledger.resources().size(), 0, 0);
    }

    /**
     * Returns whether the files are exactly those that an input with this fingerprint gave.
     *
     * @param isUsersResource says which paths the project's own resources take
     */
    public boolean isCurrent(String fingerprint, Predicate<String> isUsersResource) throws IOException {
        if (!ledger.fingerprint().equals(fingerprint)
                || inherited.size() != 1
                || !root(ledger).equals(layout.sources())
                || !survey.temporary().isEmpty()
                || !survey.owned().equals(ledger.sources())) {
            return false;
        }
        for (Map.Entry<String, String> resource : ledger.resources().entrySet()) {
            if (!isUsersResource.test(resource.getKey()) && !hasResource(resource.getKey(), resource.getValue())) {
                return false;
            }
        }
        return true;
    }

    /** Compares the output folder with these sources. A checkout's CRLF line ends are no difference. */
    public Plan plan(Map<String, String> sources) throws IOException {
        Plan plan = new Plan(sources);
        survey.owned().keySet().stream()
                .filter(path -> !sources.containsKey(path))
                .forEach(path -> plan.differences.put(path, Difference.OBSOLETE));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            String path = source.getKey();
            Path file = layout.sources().resolve(path);
            byte[] wanted = source.getValue().getBytes(UTF_8);
            plan.checksums.put(path, Disk.checksum(wanted));
            if (!Files.exists(file)) {
                plan.differences.put(path, Difference.MISSING);
                continue;
            }
            byte[] found = Files.readAllBytes(file);
            if (!survey.owned().containsKey(path) && isObsoleteUnderAnotherCase(path, plan)) {
                plan.differences.put(path, Difference.MISSING);
            } else if (new String(found, UTF_8).replace("\r\n", "\n").equals(source.getValue())) {
                plan.checksums.put(path, Disk.checksum(found));
            } else if (Marker.isIn(found)
                    || Arrays.mismatch(found, wanted) == found.length // cut short, as by a power failure
                    || (recorded.contains(path) && layout.isDisposable(file))) {
                plan.differences.put(path, Difference.CHANGED);
            } else {
                plan.conflicts.add(path);
            }
        }
        return plan;
    }

    /** On Windows and macOS, a class that was renamed by case alone seems to be there already. */
    private static boolean isObsoleteUnderAnotherCase(String path, Plan plan) {
        return plan.differences.entrySet().stream()
                .anyMatch(entry -> entry.getValue() == Difference.OBSOLETE
                        && entry.getKey().equalsIgnoreCase(path));
    }

    /**
     * Deletes what is no longer generated, with its classes, and writes what differs.
     *
     * @param warnings about the input, which {@link #warnings} returns in later runs
     * @param plan for the generated sources, without conflicts
     * @param generatedResources by path below the classes folder
     * @param isUsersResource says which paths the project's own resources take; those are left alone
     */
    public Summary update(
            String fingerprint,
            int kinds,
            List<String> warnings,
            Plan plan,
            Map<String, String> generatedResources,
            Predicate<String> isUsersResource,
            Disk disk)
            throws IOException {
        if (!plan.conflicts.isEmpty()) {
            throw new IllegalArgumentException("The plan would overwrite " + plan.conflicts);
        }
        SortedMap<String, String> resources = new TreeMap<>(generatedResources);
        String services = resources.remove(ServiceFile.PATH);
        SortedMap<String, String> checksums = new TreeMap<>();
        resources.forEach((path, content) -> checksums.put(path, Disk.checksum(content.getBytes(UTF_8))));

        // Delete old files, replace the ledgers, then write: after a crash, some ledger still lists every file.
        int deleted = deleteSources(plan, disk) + deleteResources(resources.keySet(), isUsersResource, disk);
        Ledger next = new Ledger(
                fingerprint,
                kinds,
                Disk.relative(layout.base(), layout.sources()),
                plan.checksums,
                checksums,
                services == null ? List.of() : services.lines().toList(),
                warnings);
        disk.write(layout.state().resolve(layout.packageName() + Ledger.SUFFIX), next.toBytes());
        for (String packageName : inherited.keySet()) {
            if (!packageName.equals(layout.packageName())) {
                disk.delete(layout.state(), packageName + Ledger.SUFFIX);
            }
        }

        int written = 0;
        for (Map.Entry<String, String> source : plan.sources.entrySet()) {
            if (plan.differences.containsKey(source.getKey())) {
                disk.write(
                        layout.sources().resolve(source.getKey()),
                        source.getValue().getBytes(UTF_8));
                written++;
            }
        }
        for (Map.Entry<String, String> resource : resources.entrySet()) {
            String path = resource.getKey();
            byte[] content = resource.getValue().getBytes(UTF_8);
            if (!isUsersResource.test(path) && !hasResource(path, Disk.checksum(content))) {
                disk.write(layout.classes().resolve(path), content);
                written++;
            }
        }
        return new Summary(kinds, plan.sources.size() + resources.size(), written, deleted);
    }

    private int deleteSources(Plan plan, Disk disk) throws IOException {
        // Classes of changed sources go too: a nested class may be gone.
        Set<String> outdated = new HashSet<>(plan.differences.keySet());
        inherited.values().stream()
                .flatMap(old -> old.sources().keySet().stream())
                .filter(path -> !plan.checksums.containsKey(path))
                .forEach(outdated::add);
        deleteClasses(outdated, disk);

        for (String path : survey.temporary()) {
            disk.delete(layout.sources(), path);
        }
        int deleted = 0;
        for (Ledger old : inherited.values()) {
            Path root = root(old);
            boolean isCurrentRoot = root.equals(layout.sources());
            // Keep the files in a former output folder if the build neither compiles nor cleans it.
            if (isCurrentRoot
                    || layout.isDisposable(root)
                    || layout.sourceRoots().contains(root)) {
                for (String path : old.sources().keySet()) {
                    boolean isWanted = isCurrentRoot && plan.checksums.containsKey(path);
                    if (!isWanted && !isUsersSource(root.resolve(path)) && disk.delete(root, path)) {
                        deleted++;
                    }
                }
            }
        }
        // Delete Clientset.java last: with no ledger, only that file identifies its package as a generated one.
        List<String> obsolete = plan.differences.entrySet().stream()
                .filter(entry -> entry.getValue() == Difference.OBSOLETE)
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparing(Survey::isEntryPoint))
                .toList();
        for (String path : obsolete) {
            if (disk.delete(layout.sources(), path)) {
                deleted++;
            }
        }
        return deleted;
    }

    private boolean isUsersSource(Path file) throws IOException {
        return !layout.isDisposable(file) && Files.exists(file) && !Marker.isIn(Files.readAllBytes(file));
    }

    private void deleteClasses(Set<String> sources, Disk disk) throws IOException {
        for (String path : Disk.list(layout.classes())) {
            if (path.endsWith(".class")) {
                int nested = path.indexOf('$', path.lastIndexOf('/') + 2);
                String topLevel = path.substring(0, nested < 0 ? path.length() - ".class".length() : nested);
                if (sources.contains(topLevel + ".java")) {
                    disk.delete(layout.classes(), path);
                }
            }
        }
        // An interrupted run may have deleted a package's last class but not its folder.
        for (String folder : sources.stream().map(Survey::parent).distinct().toList()) {
            Disk.prune(layout.classes(), layout.classes().resolve(folder));
        }
    }

    private int deleteResources(Set<String> wanted, Predicate<String> isUsersResource, Disk disk) throws IOException {
        Set<String> paths = new TreeSet<>();
        inherited.values().forEach(old -> paths.addAll(old.resources().keySet()));
        paths.removeIf(isUsersResource.or(wanted::contains).or(othersResources::contains));
        int deleted = 0;
        for (String path : paths) {
            if (disk.delete(layout.classes(), path)) {
                deleted++;
            }
        }
        return deleted;
    }

    private boolean hasResource(String path, String checksum) throws IOException {
        Path file = layout.classes().resolve(path);
        return Files.isRegularFile(file)
                && Disk.checksum(Files.readAllBytes(file)).equals(checksum);
    }

    private Path root(Ledger of) {
        return layout.base().resolve(of.root()).normalize();
    }
}
