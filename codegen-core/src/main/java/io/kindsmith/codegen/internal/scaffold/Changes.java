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
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Files to create and lines to add, gathered before anything is written. They are applied all or not at all. */
final class Changes {

    static final String MARKER = "kindsmith:scaffold";
    /** The platform's limit on the name of a file, in bytes. */
    private static final int MAX_FILE_NAME = 255;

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

    /** Whether the file is there, or will be. */
    boolean exists(String path) {
        return created.containsKey(path) || Files.isRegularFile(root.resolve(path));
    }

    /** Returns the file as it will be, in Latin-1. A missing one is empty. */
    String text(String path) throws IOException {
        byte[] fresh = created.get(path);
        Edit earlier = edited.get(path);
        if (fresh != null) {
            return new String(fresh, ISO_8859_1);
        } else if (earlier != null) {
            return earlier.after();
        }
        return exists(path) ? Files.readString(root.resolve(path), ISO_8859_1) : "";
    }

    /** Changes a file's {@link #text}, or reports {@code otherwise} if the change finds no place for itself. */
    void edit(String path, Function<String, Optional<String>> change, String otherwise) throws IOException {
        Optional<String> after = change.apply(text(path));
        if (after.isPresent()) {
            setText(path, after.get());
        } else {
            problems.add(place(root.resolve(path)), "MissingMarker", otherwise + ", and run this again");
        }
    }

    void insert(String path, String lines) throws IOException {
        insert(path, MARKER, lines);
    }

    /** Adds lines above a marker comment, with that comment's indent and line ending, unless they are there. */
    void insert(String path, String marker, String lines) throws IOException {
        Pattern comment = Pattern.compile("(?m)^([ \t]*)(?://|#)[ \t]*" + marker + "\\b");
        edit(
                path,
                text -> {
                    if (text.lines().anyMatch(other -> other.strip().equals(lines))) {
                        return Optional.of(text);
                    }
                    return comment.matcher(text)
                            .results()
                            .findFirst()
                            .map(found -> text.substring(0, found.start())
                                    + lines.lines()
                                            .map(line -> found.group(1) + line + lineEnding(text))
                                            .collect(Collectors.joining())
                                    + text.substring(found.start()));
                },
                "\"" + lines.replaceAll("\\s*//.*", "").replaceAll("\\s+", " ")
                        + "\" belongs in this file: add that line, or a comment \"" + marker + "\" where it should go");
    }

    /** Adds a paragraph to the end of a file. */
    void append(String path, String paragraph) throws IOException {
        String text = text(path);
        setText(path, text + ((text.endsWith("\n") ? "\n" : "\n\n") + paragraph).replace("\n", lineEnding(text)));
    }

    private void setText(String path, String after) throws IOException {
        String text = text(path);
        Edit earlier = edited.get(path);
        if (created.containsKey(path)) {
            created.put(path, after.getBytes(ISO_8859_1));
        } else if (!after.equals(text)) {
            edited.put(path, new Edit(earlier == null ? text : earlier.before(), after));
        }
    }

    static String lineEnding(String text) {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }

    boolean isEmpty() {
        return created.isEmpty() && edited.isEmpty();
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
