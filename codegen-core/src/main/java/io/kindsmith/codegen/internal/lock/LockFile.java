package io.kindsmith.codegen.internal.lock;

import io.kindsmith.codegen.internal.lock.Line.DamagedException;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.outline.Outline;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a module's lock, and the outline that it holds for each root package. docs/lock.md has the format. */
public final class LockFile {
    public static final String NAME = "kindsmith.lock";

    private static final String FORMAT = "1";
    private static final String END = "end";
    private static final Pattern FORMAT_LINE = Pattern.compile("format\\s+([1-9]\\d*)");
    private static final Pattern CONFLICT = Pattern.compile("(<{7,}|={7,}|>{7,}|\\|{7,})(\\s.*)?");
    private static final String FRESH = """
            # The Java names and types that Kindsmith keeps from release to release. Commit this file.
            # To rename a class, edit its heading. To accept a breaking change, run: mvn kindsmith:lock
            format 1
            """;

    private final String text;
    private final SortedMap<String, Outline> packages;

    private LockFile(String text, SortedMap<String, Outline> packages) {
        this.text = text;
        this.packages = Collections.unmodifiableSortedMap(packages);
    }

    /** Returns the lock of a module that has none yet. */
    public static LockFile empty() {
        return new LockFile(FRESH, new TreeMap<>());
    }

    /** Reads a lock. If it adds to {@code problems}, the result must not be used. */
    public static LockFile read(byte[] content, Problems problems, List<String> warnings) {
        String text = new String(content, StandardCharsets.UTF_8).replaceFirst("^\ufeff", "");
        Findings findings = new Findings(problems, warnings);
        try {
            SortedMap<String, Outline> packages =
                    LockReader.read(entries(text.lines().toList(), problems), findings);
            packages.values().forEach(outline -> NameCheck.check(outline, findings));
            return new LockFile(text, packages);
        } catch (DamagedException e) {
            problems.add(
                    Findings.at(e.line),
                    "DamagedLock",
                    e.getMessage() + ". Mend the file, or restore it from version control");
            return empty();
        }
    }

    /** Returns the outlines by root package. */
    public SortedMap<String, Outline> packages() {
        return packages;
    }

    public Outline outline(String packageName) {
        return packages.getOrDefault(packageName, Outline.empty());
    }

    /** Returns the text of a lock with these outlines, and with this one's comments and line ends. */
    public String write(SortedMap<String, Outline> outlines) {
        List<String> lines = new ArrayList<>(List.of("format " + FORMAT));
        lines.addAll(LockWriter.write(outlines));
        lines.addAll(List.of("", END));
        String lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
        return String.join(lineEnd, Comments.carry(text.lines().toList(), lines)) + lineEnd;
    }

    /** Whether {@code other} differs from this lock by more than comments, blank lines and spaces around lines. */
    public boolean differsFrom(String other) {
        return !significant(text).equals(significant(other));
    }

    private static List<String> significant(String text) {
        return text.lines().map(String::strip).filter(LockFile::isEntry).toList();
    }

    private static boolean isEntry(String line) {
        return !line.isEmpty() && !line.startsWith("#");
    }

    private static List<Line> entries(List<String> lines, Problems problems) throws DamagedException {
        List<Integer> numbers = new ArrayList<>();
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1).strip();
            if (line.indexOf('\ufffd') >= 0 || line.indexOf('\0') >= 0) {
                throw new DamagedException(number, "this is not UTF-8 text");
            } else if (CONFLICT.matcher(line).matches()) {
                problems.add(
                        Findings.at(number),
                        "LockConflict",
                        "a merge conflict is not resolved: keep the entries of both sides, or those of the side that"
                                + " was published, and build again");
                return List.of();
            } else if (isEntry(line)) {
                numbers.add(number);
            }
        }
        int first = numbers.isEmpty() ? 1 : numbers.get(0);
        Matcher format = FORMAT_LINE.matcher(
                numbers.isEmpty() ? "" : lines.get(first - 1).strip());
        if (!format.matches()) {
            throw new DamagedException(first, "a lock starts with \"format " + FORMAT + "\"");
        } else if (!format.group(1).equals(FORMAT)) {
            problems.add(
                    Findings.at(first),
                    "NewerLockFormat",
                    "format " + format.group(1) + " is newer than this Kindsmith, which reads format " + FORMAT
                            + ": upgrade the plugin");
            return List.of();
        }
        List<Line> entries = new ArrayList<>();
        for (int i = 1; i < numbers.size(); i++) {
            String line = lines.get(numbers.get(i) - 1).strip();
            if (!line.equals(END)) {
                entries.add(new Line(numbers.get(i), line));
            } else if (i + 1 < numbers.size()) {
                throw new DamagedException(numbers.get(i + 1), "nothing may follow \"" + END + "\"");
            } else {
                return entries;
            }
        }
        throw new DamagedException(lines.size(), "the file is cut short: its last line should be \"" + END + "\"");
    }
}
