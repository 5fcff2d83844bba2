package io.kindsmith.runtime.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;

/** Refuses a fabric8 that the runtime cannot work with, which would otherwise fail later on some missing class. */
public final class Fabric8Version {
    private static final Pattern SUPPORTED = Pattern.compile("(7\\.([89]|[1-9]\\d+)|8)(\\D.*)?");

    /** The client, and the jars that libraries and users tend to ask for by themselves. */
    private static final List<String> ARTIFACTS = List.of(
            "kubernetes-client",
            "kubernetes-client-api",
            "kubernetes-model-common",
            "kubernetes-model-core",
            "kubernetes-model-apps",
            "kubernetes-model-apiextensions",
            "kubernetes-httpclient-jdk",
            "kubernetes-httpclient-jetty",
            "kubernetes-httpclient-okhttp",
            "kubernetes-httpclient-vertx",
            "kubernetes-httpclient-vertx-5");

    private static volatile boolean checked;

    private Fabric8Version() {}

    /** Throws an {@link IllegalStateException} that names the versions that would work. */
    public static void check() {
        if (!checked) {
            check(Fabric8Version.class.getClassLoader());
            checked = true;
        }
    }

    /** A jar that was repackaged without Maven's files has no version, and is taken on trust. */
    static void check(ClassLoader loader) {
        Map<String, String> versions = new LinkedHashMap<>();
        for (String artifact : ARTIFACTS) {
            try (InputStream file =
                    loader.getResourceAsStream("META-INF/maven/io.fabric8/" + artifact + "/pom.properties")) {
                if (file != null) {
                    Properties properties = new Properties();
                    properties.load(file);
                    versions.put(artifact, properties.getProperty("version", ""));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        Map.Entry<String, String> first = null;
        for (Map.Entry<String, String> jar : versions.entrySet()) {
            first = first == null ? jar : first;
            if (!major(jar).equals(major(first))) {
                throw refusal("mixes " + name(first) + " with " + name(jar));
            } else if (jar.getKey().startsWith("kubernetes-client")
                    && !SUPPORTED.matcher(jar.getValue()).matches()) {
                throw refusal("has " + name(jar));
            }
        }
    }

    private static String major(Map.Entry<String, String> jar) {
        return jar.getValue().split("\\D", 2)[0];
    }

    private static String name(Map.Entry<String, String> jar) {
        return jar.getKey() + " " + jar.getValue();
    }

    private static IllegalStateException refusal(String finding) {
        return new IllegalStateException(
                "Kindsmith works with fabric8 7.8 or a later 7.x, and with 8.x, but the class path "
                        + finding + ". Import io.fabric8:kubernetes-client-bom in one of those versions in the POM's"
                        + " <dependencyManagement>, which gives all of fabric8's jars that version.");
    }
}
