package io.kindsmith.codegen.internal.scaffold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.kindsmith.codegen.Tree;
import io.kindsmith.codegen.internal.model.Problems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangesTest {
    private static final String MARKED = "# kindsmith:scaffold\n";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"new.txt", "second.yaml"})
    void aFileThatChangesAfterThePlanIsKeptAndEverythingElseIsTakenBack(String raced) throws IOException {
        Tree.write(directory.resolve("first.yaml"), MARKED);
        Tree.write(directory.resolve("second.yaml"), MARKED);
        Changes changes = new Changes(directory, new Problems());
        changes.create("a/b/early.txt", "text");
        changes.create("new.txt", "text");
        changes.insert("first.yaml", "- one");
        changes.insert("second.yaml", "- two");
        Tree.write(directory.resolve(raced), "saved by an editor meanwhile");
        Map<String, String> before = Tree.exactly(directory);

        assertThatIOException().isThrownBy(changes::apply).withMessageContaining(raced);

        assertThat(Tree.exactly(directory)).isEqualTo(before);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anAdditionKeepsALinkAndPermissions() throws IOException {
        Path file = Files.writeString(directory.resolve("real.yaml"), MARKED);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw----"));
        Path link = Files.createSymbolicLink(directory.resolve("link.yaml"), file);
        Changes changes = new Changes(directory, new Problems());

        changes.insert("link.yaml", "- one");
        changes.apply();

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("- one\n" + MARKED);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-rw----");
    }
}
