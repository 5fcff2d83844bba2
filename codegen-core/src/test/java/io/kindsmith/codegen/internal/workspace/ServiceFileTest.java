package io.kindsmith.codegen.internal.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceFileTest {
    private static final String FILE = "target/classes/" + ServiceFile.PATH;
    private Folders project;

    @BeforeEach
    void setUp(@TempDir Path base) {
        project = new Folders(base, Folders.BUILT);
        project.packages = Set.of("one", "two");
    }

    @Test
    void holdsTheUsersTextThenTheKindsOfAllExecutionsOnce() throws IOException {
        project.usersServices = "# Mine\nmy.Kind # note\ntwo.B";
        project.generate("two", "B", "C");
        project.generate("one", "A");

        assertThat(text()).isEqualTo("# Mine\nmy.Kind # note\ntwo.B\none.A\ntwo.C\n");
    }

    @Test
    void followsTheUsersEditsWhenNothingElseChanged() throws IOException {
        project.usersServices = "my.Old\n";
        project.generate("one", "A");
        project.usersServices = "my.New\n";
        project.generate("one", "A");

        assertThat(text()).isEqualTo("my.New\none.A\n");
    }

    @Test
    void keepsWhatAnAnnotationProcessorAdded() throws IOException {
        project.generate("one", "A");
        project.write(FILE, "processed.Kind\none.A\n");

        project.generate("one", "A");
        assertThat(text()).isEqualTo("processed.Kind\none.A\n");

        project.generate("one", "B");
        assertThat(text()).isEqualTo("one.B\nprocessed.Kind\n");
    }

    @Test
    void repairsAFileThatWasCutShortInsideAName() throws IOException {
        project.generate("one", "Anvil", "Bellows");
        project.write(FILE, "one.Anvil\none.Bel");

        project.generate("one", "Anvil", "Bellows");

        assertThat(text()).isEqualTo("one.Anvil\none.Bellows\n");
    }

    @Test
    void goesAwayWithTheLastKind() throws IOException {
        project.generate("one", "A");
        project.generate("one");

        assertThat(project.base.resolve("target/classes/META-INF")).doesNotExist();
    }

    @Test
    void isLeftToMavenWhenThereIsNoKindToRegister() throws IOException {
        project.write(FILE, "my.Kind\n");
        project.generate("one");

        assertThat(ServiceFile.merge(project.layout("one"), "my.Other\n", new Disk(file -> {})))
                .isFalse();
        assertThat(text()).isEqualTo("my.Kind\n");
    }

    private String text() throws IOException {
        return project.classes().get(ServiceFile.PATH);
    }
}
