package io.kindsmith.codegen.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.codegen.internal.classpath.Fabric8Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The list of kinds that fabric8 loads. A module has one, shared by all its executions and by the user. */
public final class ServiceFile {
    /** Where it lies below the classes folder. */
    public static final String PATH = Fabric8Names.SERVICE_FILE;

    private ServiceFile() {}

    /**
     * Makes the file hold the user's text, then the kinds of every execution. Lines that an annotation processor added
     * stay, since it will not run again until something is compiled.
     *
     * @param usersText the project's own resource of this name, or an empty string
     * @return false if no execution has ever had a kind to register, so that the file is not ours to write
     */
    public static boolean merge(Layout layout, String usersText, Disk disk) throws IOException {
        Path file = layout.classes().resolve(PATH);
        Path record = layout.state().resolve("services");
        Set<String> ours = new TreeSet<>();
        Ledger.readAll(layout.state()).values().forEach(ledger -> ours.addAll(ledger.services()));
        if (ours.isEmpty() && !Files.exists(record)) {
            return false;
        }
        ours.addAll(entries(usersText));
        Set<String> oursBefore = entries(read(record));
        String found = read(file);
        Set<String> foreign = entries(found);
        // Half a name, from a file that was cut short, would make fabric8 fail to start.
        foreign.removeIf(entry -> found.endsWith(entry) && oursBefore.stream().anyMatch(it -> it.startsWith(entry)));
        foreign.removeAll(oursBefore);
        foreign.removeAll(ours);

        Set<String> all = union(ours, foreign);
        Set<String> added = new TreeSet<>(all);
        added.removeAll(entries(usersText));
        boolean needsLineEnd = !added.isEmpty() && !usersText.isEmpty() && !usersText.endsWith("\n");
        String wanted = usersText + (needsLineEnd ? "\n" : "") + text(added);

        // The record grows before the file and shrinks after it, so after a crash it still lists all our entries.
        if (!oursBefore.containsAll(ours)) {
            disk.write(record, text(union(ours, oursBefore)).getBytes(UTF_8));
        }
        if (wanted.isEmpty()) {
            disk.delete(layout.classes(), PATH);
        } else if (foreign.isEmpty() ? !wanted.equals(found) : !all.equals(entries(found))) {
            disk.write(file, wanted.getBytes(UTF_8));
        }
        if (!ours.containsAll(oursBefore)) {
            disk.write(record, text(ours).getBytes(UTF_8));
        }
        return true;
    }

    private static String read(Path file) throws IOException {
        return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    }

    private static Set<String> entries(String text) {
        return text.lines()
                .map(line -> (line.contains("#") ? line.substring(0, line.indexOf('#')) : line).strip())
                .filter(line -> !line.isEmpty())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Set<String> union(Set<String> first, Set<String> second) {
        Set<String> union = new TreeSet<>(first);
        union.addAll(second);
        return union;
    }

    private static String text(Collection<String> entries) {
        return entries.stream().map(entry -> entry + "\n").collect(Collectors.joining());
    }
}
