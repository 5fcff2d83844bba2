package io.kindsmith.yaml.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagedCrdsTest {
    private static final String LONG = "shops." + "a".repeat(150) + ".com";

    @TempDir
    Path classes;

    private void assertFound(String name, String path) throws IOException {
        Files.createDirectories(classes.resolve(path).getParent());
        try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, null)) {
            assertThat(PackagedCrds.read(loader, name)).isEmpty();
            Files.writeString(classes.resolve(path), "{kind: CustomResourceDefinition, name: " + name + "}");
            assertThat(PackagedCrds.read(loader, name).orElseThrow().text("name"))
                    .isEqualTo(name);
        }
    }

    @Test
    void aCrdIsFoundThoughItsFileHadToBeRenamed() throws IOException {
        assertThat(PackagedCrds.path("aux.example.com")).isEqualTo("META-INF/fabric8/_aux.example.com-v1.yml");
        assertThat(PackagedCrds.path("auxes.example.com")).isEqualTo("META-INF/fabric8/auxes.example.com-v1.yml");
        assertThat(PackagedCrds.path(LONG)).hasSizeLessThan(170).isNotEqualTo(PackagedCrds.path(LONG + "m"));
        for (String name : List.of("shops.example.com", "aux.example.com", LONG)) {
            assertFound(name, PackagedCrds.path(name));
        }
    }

    @Test
    void fabric8sGeneratorRenamesNone() throws IOException {
        assertFound(LONG, "META-INF/fabric8/" + LONG + "-v1.yml");
    }
}
