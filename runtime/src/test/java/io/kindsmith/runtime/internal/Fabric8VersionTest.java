package io.kindsmith.runtime.internal;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Fabric8VersionTest {
    @TempDir
    Path classPath;

    private void jar(String artifact, String version) throws IOException {
        Path folder = Files.createDirectories(classPath.resolve("META-INF/maven/io.fabric8/" + artifact));
        Files.writeString(folder.resolve("pom.properties"), "version=" + version);
    }

    private void check() throws IOException {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classPath.toUri().toURL()}, null)) {
            Fabric8Version.check(loader);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"7.8.0", "7.9.1", "7.10.0", "7.8.0.redhat-00001", "8.0.0", "8.12-SNAPSHOT"})
    void acceptsASupportedVersion(String version) throws IOException {
        jar("kubernetes-client", version);
        jar("kubernetes-client-api", version);
        assertThatNoException().isThrownBy(this::check);
    }

    @ParameterizedTest
    @ValueSource(strings = {"6.13.5", "7.0.1", "7.7.9", "9.0.0", "80.0.0"})
    void refusesAnotherWithThoseThatWork(String version) throws IOException {
        jar("kubernetes-client", version);
        assertThatIllegalStateException()
                .isThrownBy(this::check)
                .withMessageContainingAll("7.8 or a later 7.x, and with 8.x", "has kubernetes-client " + version);
    }

    @ParameterizedTest
    @ValueSource(strings = {"kubernetes-client-api", "kubernetes-model-core", "kubernetes-httpclient-vertx"})
    void refusesAMix(String artifact) throws IOException {
        jar("kubernetes-client", "8.0.0");
        jar(artifact, "7.8.0");
        assertThatIllegalStateException()
                .isThrownBy(this::check)
                .withMessageContainingAll(
                        "mixes kubernetes-client 8.0.0 with " + artifact + " 7.8.0", "kubernetes-client-bom");
    }

    @Test
    void acceptsJarsWithoutMavensFiles() {
        assertThatNoException().isThrownBy(this::check);
    }
}
