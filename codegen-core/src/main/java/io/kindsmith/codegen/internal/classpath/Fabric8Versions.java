package io.kindsmith.codegen.internal.classpath;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Checks the versions of fabric8's client and models, as their jars state them. */
public final class Fabric8Versions {
    private static final Pattern DESCRIPTOR = Pattern.compile(
            "META-INF/maven/io\\.fabric8/(kubernetes-(?:client|client-api|model-.+|httpclient-.+))/pom\\.properties");
    private static final Pattern SUPPORTED = Pattern.compile("(7\\.([89]|[1-9]\\d+)|8\\.\\d+)(\\D.*)?");
    private static final String REMEDY = "Kindsmith works with fabric8 7.8 or a later 7.x, and with 8.x. Import one"
            + " such version of io.fabric8:kubernetes-client-bom in <dependencyManagement>, for example 7.8.0 or 8.0.0";

    private Fabric8Versions() {}

    /** Returns the cause and the remedy if generated code could not run on this class path's fabric8. */
    public static Optional<String> whyUnsupported(List<Path> classPath) throws IOException {
        NavigableMap<String, String> versions = read(classPath);
        if (versions.values().stream().map(Fabric8Versions::major).distinct().count() > 1) {
            return Optional.of("the class path mixes fabric8 " + describe(versions) + ". " + REMEDY);
        }
        // A library often brings older models of the same major version, and those work with a newer client.
        Map<String, String> client = versions.subMap("kubernetes-client", true, "kubernetes-client-api", true);
        return (client.isEmpty() ? versions : client).values().stream().allMatch(SUPPORTED.asMatchPredicate())
                ? Optional.empty()
                : Optional.of("the class path has fabric8 " + describe(versions) + ". " + REMEDY);
    }

    /** Returns each artifact's version. As in class loading, the first jar wins. */
    private static NavigableMap<String, String> read(List<Path> classPath) throws IOException {
        NavigableMap<String, String> versions = new TreeMap<>();
        for (Path entry : classPath) {
            if (Files.isRegularFile(entry)
                    && String.valueOf(entry.getFileName()).matches(".*kubernetes-.*\\.jar")) {
                try (ZipFile jar = new ZipFile(entry.toFile())) {
                    for (ZipEntry file : Collections.list(jar.entries())) {
                        Matcher name = DESCRIPTOR.matcher(file.getName());
                        if (name.matches()) {
                            Properties properties = new Properties();
                            try (InputStream in = jar.getInputStream(file)) {
                                properties.load(in);
                            }
                            versions.putIfAbsent(name.group(1), properties.getProperty("version", "?"));
                        }
                    }
                } catch (ZipException damaged) {
                    // It states no version, and the compiler reports it by name.
                }
            }
        }
        return versions;
    }

    private static String major(String version) {
        return version.replaceFirst("\\D.*", "");
    }

    /** Returns each version with the first few of its artifacts. */
    private static String describe(NavigableMap<String, String> versions) {
        return versions.keySet().stream()
                .collect(Collectors.groupingBy(versions::get, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(group -> {
                    List<String> artifacts = group.getValue();
                    int shown = Math.min(artifacts.size(), 2);
                    return group.getKey() + " (" + String.join(", ", artifacts.subList(0, shown))
                            + (artifacts.size() > shown ? " and " + (artifacts.size() - shown) + " more)" : ")");
                })
                .collect(Collectors.joining(" and "));
    }
}
