package io.kindsmith.codegen.internal.scaffold;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.workspace.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Files to create and lines to add, gathered before anything is written. They are applied all or not at all. */
final class Changes {

    static final String MARKER = "kindsmith:scaffold";
    /** The platform's limit on the name of a file, in bytes. */
    private static final int MAX_FILE_NAME = 255;

    private static final Pattern MARKER_LINE =
            Pattern.compile("(?m)^([ \t]*)(?://|#)[ \t]*" + MARKER + "\\b[^\r\n]*(\r?\n|\\z)");

    /** A file that exists. It is held as Latin-1, which keeps every byte whatever the real encoding is. */
    private record Edit(String before, String after) {}

    private interface Undo {
        void run() throws IOException;
    }

    private final Path root;
    private final Problems problems;
    private final Map<String, byte[]> created = new TreeMap<>();
    private final Map<String, Edit> edited = new TreeMap<>();

    Changes(Path root, Problems problems) {
        this.root = root;
        this.problems = problems;
    }

    void create(String path, String content) {
        create(path, content.getBytes(UTF_8));
    }

    void create(String path, byte[] content) {
        Path file = root.resolve(path);
        Path parent = file.getParent();
        while (parent != null && !Files.exists(parent, NOFOLLOW_LINKS)) {
            parent = parent.getParent();
        }
        if (path.length() - path.lastIndexOf('/') - 1 > MAX_FILE_NAME) {
            problems.add(Position.of(path), "NameTooLong", "no file can have so long a name: shorten the group");
        } else if (parent != null && !Files.isDirectory(parent)) {
            problems.add(place(parent), "FileInTheWay", "a folder belongs here: move this file away");
        } else if (Files.exists(file, NOFOLLOW_LINKS) || created.containsKey(path)) {
            problems.add(place(file), "FileInTheWay", "the scaffold never overwrites a file: move this one away");
        }
        // Even if it is in the way, so that an insert into it reports no second problem.
        created.put(path, content);
    }

    /** For a file that the build writes too, and so may have written already. */
    void createUnlessSame(String path, String content) throws IOException {
        Path file = root.resolve(path);
        if (!Files.isRegularFile(file) || !Arrays.equals(Files.readAllBytes(file), content.getBytes(UTF_8))) {
            create(path, content);
        }
    }

    /** Adds a line above the file's marker comment, with that comment's indent and line ending, unless it is there. */
    void insert(String path, String line) throws IOException {
        Path file = root.resolve(path);
        byte[] fresh = created.get(path);
        Edit earlier = edited.get(path);
        String text;
        if (fresh != null) {
            text = new String(fresh, ISO_8859_1);
        } else if (earlier != null) {
            text = earlier.after();
        } else {
            text = Files.isRegularFile(file) ? Files.readString(file, ISO_8859_1) : "";
        }
        if (text.lines().anyMatch(other -> other.strip().equals(line))) {
            return;
        }
        Matcher marker = MARKER_LINE.matcher(text);
        if (!marker.find()) {
            problems.add(
                    place(file),
                    "MissingMarker",
                    "\"" + line + "\" belongs in this file: add that line, or a comment \"" + MARKER
                            + "\" where it should go, and run this again");
            return;
        }
        String ending = text.contains("\r\n") ? "\r\n" : "\n";
        String after =
                text.substring(0, marker.start()) + marker.group(1) + line + ending + text.substring(marker.start());
        if (fresh != null) {
            created.put(path, after.getBytes(ISO_8859_1));
        } else {
            edited.put(path, new Edit(earlier == null ? text : earlier.before(), after));
        }
    }

    List<String> summary() {
        List<String> lines = new ArrayList<>();
        created.keySet().forEach(path -> lines.add("  created   " + path));
        edited.keySet().forEach(path -> lines.add("  added to  " + path));
        return lines;
    }

    void apply() throws IOException {
        Deque<Undo> undo = new ArrayDeque<>();
        try {
            for (Map.Entry<String, byte[]> entry : created.entrySet()) {
                Path file = root.resolve(entry.getKey());
                createParents(file, undo);
                Files.createFile(file);
                undo.push(() -> Files.delete(file));
                Files.write(file, entry.getValue());
            }
            for (Map.Entry<String, Edit> entry : edited.entrySet()) {
                Path file = root.resolve(entry.getKey()).toRealPath();
                Edit edit = entry.getValue();
                if (!Files.readString(file, ISO_8859_1).equals(edit.before())) {
                    throw new IOException(file + " was changed meanwhile");
                }
                replace(file, edit.after());
                undo.push(() -> replace(file, edit.before()));
            }
        } catch (IOException | RuntimeException failure) {
            for (Undo step : undo) {
                try {
                    step.run();
                } catch (IOException e) {
                    failure.addSuppressed(e);
                }
            }
            throw failure;
        }
    }

    private static void createParents(Path file, Deque<Undo> undo) throws IOException {
        Path parent = file.getParent();
        if (parent != null && !Files.isDirectory(parent)) {
            createParents(parent, undo);
            Files.createDirectory(parent);
            undo.push(() -> Files.delete(parent));
        }
    }

    /** In one step, so that the file is whole whenever the process ends, and with its permissions. */
    private static void replace(Path file, String text) throws IOException {
        Path copy = Files.createTempFile(file.getParent(), ".scaffold", ".tmp");
        try {
            Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
            Files.writeString(copy, text, ISO_8859_1);
            Files.move(copy, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(copy);
        }
    }

    private Position place(Path file) {
        return Position.of(file.startsWith(root) && !file.equals(root) ? Disk.relative(root, file) : file.toString());
    }
}
