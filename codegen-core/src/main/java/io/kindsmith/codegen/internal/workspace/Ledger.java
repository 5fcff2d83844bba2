package io.kindsmith.codegen.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What an execution last set out to write. It is saved before the files are, so it knows all that an interrupted run
 * may have left, and its checksums show that the run did not finish.
 *
 * @param fingerprint of the input
 * @param kinds how many kinds were generated
 * @param root the output folder, relative to the project's, so that a copy of a project never reaches into the original
 * @param sources checksums by path below {@code root}
 * @param resources checksums by path below the classes folder
 * @param services the classes to register with fabric8
 * @param warnings about the input, to repeat while it is unchanged
 */
record Ledger(
        String fingerprint,
        int kinds,
        String root,
        Map<String, String> sources,
        Map<String, String> resources,
        List<String> services,
        List<String> warnings) {
    static final Ledger EMPTY = new Ledger("", 0, "", Map.of(), Map.of(), List.of(), List.of());
    static final String SUFFIX = ".ledger";

    /** Returns the ledgers in a folder, by package name. */
    static SortedMap<String, Ledger> readAll(Path folder) throws IOException {
        SortedMap<String, Ledger> ledgers = new TreeMap<>();
        for (String name : Disk.list(folder)) {
            if (name.endsWith(SUFFIX)) {
                String text = new String(Files.readAllBytes(folder.resolve(name)), UTF_8);
                ledgers.put(name.substring(0, name.length() - SUFFIX.length()), parse(text));
            }
        }
        return ledgers;
    }

    /** Takes what it can from a damaged file, which then matches no input. */
    private static Ledger parse(String text) {
        String root = "";
        String fingerprint = "";
        int kinds = 0;
        Map<String, String> sources = new TreeMap<>();
        Map<String, String> resources = new TreeMap<>();
        List<String> services = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        for (String line : text.split("\n", -1)) {
            String[] fields = line.split("\t", -1);
            if (fields.length == 2 && fields[0].equals("root")) {
                root = fields[1];
            } else if (fields.length == 2 && fields[0].equals("service")) {
                services.add(fields[1]);
            } else if (fields.length == 2 && fields[0].equals("warning")) {
                warnings.add(fields[1]);
            } else if (fields.length == 3 && fields[0].equals("source")) {
                sources.put(fields[1], fields[2]);
            } else if (fields.length == 3 && fields[0].equals("resource")) {
                resources.put(fields[1], fields[2]);
            } else if (fields.length == 3 && fields[0].equals("input") && fields[1].matches("[0-9]{1,9}")) {
                kinds = Integer.parseInt(fields[1]);
                fingerprint = fields[2];
            }
        }
        return new Ledger(fingerprint, kinds, root, sources, resources, services, warnings);
    }

    byte[] toBytes() {
        StringBuilder text = new StringBuilder("root\t" + root + "\n");
        sources.forEach((path, checksum) -> text.append("source\t" + path + "\t" + checksum + "\n"));
        resources.forEach((path, checksum) -> text.append("resource\t" + path + "\t" + checksum + "\n"));
        services.forEach(name -> text.append("service\t" + name + "\n"));
        warnings.forEach(warning -> text.append("warning\t" + warning.replaceAll("\\s", " ") + "\n"));
        // Last, so that a file cut short has no fingerprint.
        return text.append("input\t" + kinds + "\t" + fingerprint + "\n")
                .toString()
                .getBytes(UTF_8);
    }
}
