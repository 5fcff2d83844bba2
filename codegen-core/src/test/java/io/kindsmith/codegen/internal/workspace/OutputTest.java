package io.kindsmith.codegen.internal.workspace;

import static io.kindsmith.codegen.internal.workspace.Folders.BUILT;
import static io.kindsmith.codegen.internal.workspace.Folders.COMMITTED;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kindsmith.codegen.Tree;
import io.kindsmith.codegen.internal.model.Marker;
import io.kindsmith.codegen.internal.workspace.Plan.Difference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
    @TempDir
    Path temp;

    private Path base;
    private Folders project;

    @BeforeEach
    void setUp() {
        base = temp.resolve("project");
        project = new Folders(base, COMMITTED);
    }

    @Test
    void isCurrentOnlyForTheSameInput() throws IOException {
        assertThat(project.isCurrent("acme", "A")).isFalse();
        assertThat(project.generate("acme", "A")).isEqualTo(new Output.Summary(1, 3, 3, 0));
        Map<String, String> before = Tree.stamps(base);

        assertThat(project.isCurrent("acme", "B")).isFalse();
        assertThat(project.generate("acme", "A")).isEqualTo(new Output.Summary(1, 3, 0, 0));
        assertThat(Tree.stamps(base)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"src/acme/gA/v1/A.java", "target/classes/META-INF/fabric8/A.yml", "target/kindsmith/acme.ledger"
            })
    void restoresAFileThatWasDeletedOrCutShort(String path) throws IOException {
        project.generate("acme", "A");
        Map<String, String> whole = Tree.contents(base);

        Files.delete(base.resolve(path));
        project.generate("acme", "A");
        assertThat(Tree.contents(base)).isEqualTo(whole);

        for (int length = 0; length < whole.get(path).length() - 1; length += 3) {
            project.write(path, whole.get(path).substring(0, length));
            project.generate("acme", "A");
            assertThat(Tree.contents(base)).isEqualTo(whole);
        }
    }

    @Test
    void writesOnlyWhatDiffersAndTellsTheListener() throws IOException {
        project.generate("acme", "A");
        Map<String, String> before = Tree.stamps(base.resolve("src"));
        List<Path> heard = new ArrayList<>();
        project.listener = heard::add;

        assertThat(project.generate("acme", "A", "B")).isEqualTo(new Output.Summary(2, 5, 3, 0));

        assertThat(Tree.writtenSince(before, base.resolve("src")))
                .containsExactly("acme/Clientset.java", "acme/gB/v1/B.java");
        assertThat(heard)
                .contains(base.resolve("src/acme/gB/v1/B.java"))
                .doesNotContain(base.resolve("src/acme/gA/v1/A.java"));
    }

    @Test
    void removesAKindWithItsClassesResourcesAndFolders() throws IOException {
        project.generate("acme", "A", "B");
        project.compile();
        project.write("target/classes/acme/gA/v1/AHelper.class", "");

        assertThat(project.generate("acme", "A").deleted()).isEqualTo(2);

        assertThat(base.resolve("src/acme/gB")).doesNotExist();
        assertThat(base.resolve("target/classes/acme/gB")).doesNotExist();
        assertThat(project.classes())
                .containsOnlyKeys(
                        "acme/gA/v1/A.class",
                        "acme/gA/v1/A$Builder.class",
                        "acme/gA/v1/AHelper.class",
                        "META-INF/fabric8/A.yml",
                        ServiceFile.PATH);
    }

    @Test
    void removesTheClassesOfASourceThatAPullAlreadyDeleted() throws IOException {
        project.generate("acme", "A", "B");
        project.compile();
        Files.delete(base.resolve("src/acme/gB/v1/B.java"));

        project.generate("acme", "A");

        assertThat(base.resolve("target/classes/acme/gB")).doesNotExist();
    }

    @Test
    void withoutALedgerRemovesOnlyMarkedFilesInAGeneratedPackage() throws IOException {
        project.generate("acme", "A", "B");
        clean();
        project.write("src/acme/gB/v1/Mine.java", "class Mine { /* " + Marker.LINE + " */ }");
        project.write("src/acme/gB/v1/notes.txt", Marker.LINE);
        project.write("src/vendor/Copied.java", Folders.source("Copied"));

        project.generate("acme", "A");

        assertThat(project.sources())
                .containsExactlyInAnyOrder(
                        "acme/Clientset.java",
                        "acme/gA/v1/A.java",
                        "acme/gB/v1/Mine.java",
                        "acme/gB/v1/notes.txt",
                        "vendor/Copied.java");
    }

    @Test
    void noticesAnObsoleteFileThatAMergeBroughtIn() throws IOException {
        project.generate("acme", "A");
        project.write("src/acme/gB/v1/B.java", Folders.source("B"));

        assertThat(project.generate("acme", "A").deleted()).isOne();
    }

    @Test
    void aFileWhoseMarkerWasRemovedIsTheUsers() throws IOException {
        project.generate("acme", "A", "B");
        project.write("src/acme/gB/v1/B.java", "class B { int mine; }");

        assertThat(project.plan("acme", "A", "B").conflicts()).containsExactly("acme/gB/v1/B.java");
        assertThatThrownBy(() -> project.generate("acme", "A", "B")).hasMessageContaining("B.java");
        project.generate("acme", "A");
        assertThat(base.resolve("src/acme/gB/v1/B.java")).hasContent("class B { int mine; }");
    }

    @Test
    void underTargetOverwritesItsOwnDamagedFilesButNoOthers() throws IOException {
        project.output = BUILT;
        project.generate("acme", "A");
        project.write(BUILT + "/acme/gA/v1/A.java", "garbage");
        project.write(BUILT + "/acme/gB/v1/B.java", "another plugin's");

        Plan plan = project.plan("acme", "A", "B");

        assertThat(plan.differences()).containsEntry("acme/gA/v1/A.java", Difference.CHANGED);
        assertThat(plan.conflicts()).containsExactly("acme/gB/v1/B.java");
    }

    @Test
    void planningWritesNothingAndNamesEachDifference() throws IOException {
        project.generate("acme", "A", "B");
        Map<String, String> before = Tree.stamps(base);

        assertThat(project.plan("acme", "A", "C").differences())
                .containsExactly(
                        entry("acme/Clientset.java", Difference.CHANGED),
                        entry("acme/gB/v1/B.java", Difference.OBSOLETE),
                        entry("acme/gC/v1/C.java", Difference.MISSING));
        assertThat(Tree.stamps(base)).isEqualTo(before);
    }

    @Test
    void aCheckoutWithCrlfIsNotStale() throws IOException {
        project.generate("acme", "A");
        project.write("src/acme/gA/v1/A.java", Folders.source("A").replace("\n", "\r\n"));

        assertThat(project.generate("acme", "A").written()).isZero();
        assertThat(project.isCurrent("acme", "A")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRenamedPackageLeavesNothingBehind(boolean cleanBetween) throws IOException {
        project.generate("old.name", "A");
        project.compile();
        if (cleanBetween) {
            clean();
        }

        project.generate("acme", "A");

        assertThat(base.resolve("src/old")).doesNotExist();
        assertThat(base.resolve("target/classes/old")).doesNotExist();
        assertThat(project.classes()).containsEntry(ServiceFile.PATH, "acme.A\n");
        assertThat(project.isCurrent("acme", "A")).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"src, false", "target/other, false", "preview, true"})
    void anEarlierOutputFolderIsEmptiedOnlyIfItIsPartOfTheBuild(String earlier, boolean kept) throws IOException {
        project.output = earlier;
        project.generate("acme", "A");
        project.output = BUILT;

        project.generate("acme", "A");

        assertThat(Files.exists(base.resolve(earlier + "/acme"))).isEqualTo(kept);
        assertThat(project.sources()).hasSize(2);
    }

    @Test
    void executionsShareAFolderEvenWithNestedPackagesAndNoLedgers() throws IOException {
        project.packages = Set.of("acme", "acme.inner");
        project.generate("acme", "A");
        project.generate("acme.inner", "B");
        clean();
        Map<String, String> before = Tree.stamps(base.resolve("src"));

        project.generate("acme", "A");
        project.generate("acme.inner", "B");

        assertThat(Tree.stamps(base.resolve("src"))).isEqualTo(before).hasSize(4);
        assertThat(project.isCurrent("acme", "A")).isTrue();
        assertThat(project.isCurrent("acme.inner", "B")).isTrue();
    }

    @Test
    void keepsACrdThatAnotherExecutionStillHas() throws IOException {
        project.packages = Set.of("one", "two");
        project.generate("one", "A", "B");
        project.generate("two", "B");

        project.generate("one", "A");

        assertThat(project.classes()).containsKey("META-INF/fabric8/B.yml");
    }

    @Test
    void leavesTheUsersOwnResourceOfTheSameName() throws IOException {
        String crd = "META-INF/fabric8/A.yml";
        project.generate("acme", "A");
        project.usersResources = Set.of(crd);
        project.write("target/classes/" + crd, "the user's");

        assertThat(project.isCurrent("acme", "A")).isTrue();
        project.generate("acme", "A", "B");
        project.generate("acme", "B");
        assertThat(project.classes()).containsEntry(crd, "the user's");
    }

    @Test
    void aCopyOfAProjectNeverReachesIntoTheOriginal() throws IOException {
        project.generate("acme", "A", "B");
        Map<String, String> before = Tree.stamps(base);
        Folders copy = new Folders(temp.resolve("copy"), COMMITTED);
        Tree.copy(base, copy.base);

        assertThat(copy.generate("acme", "A").deleted()).isEqualTo(2);
        assertThat(Tree.stamps(base)).isEqualTo(before);
    }

    @Test
    void removesATemporaryFileThatAKilledRunLeft() throws IOException {
        project.generate("acme", "A");
        project.write("src/acme/gB/v1/B.java" + Disk.TEMPORARY, "// Gen");

        project.generate("acme", "A");

        assertThat(base.resolve("src/acme/gB")).doesNotExist();
    }

    /** The run after the interruption has the same input, the one from before, or a third. */
    @ParameterizedTest
    @CsvSource({
        "src, new, B C",
        "src, old, A B",
        "src, third, D",
        "target/generated, new, B C",
        "target/generated, old, A B"
    })
    void aRunInterruptedAfterAnyStepIsRepairedByTheNext(String output, String packageName, String kinds)
            throws IOException {
        Folders fresh = new Folders(temp.resolve("fresh"), output);
        fresh.generate(packageName, kinds.split(" ", -1));
        fresh.compile();

        int steps = 0;
        for (boolean finished = false; !finished; steps++) {
            Folders broken = new Folders(temp.resolve("broken" + steps), output);
            broken.generate("old", "A", "B");
            broken.compile();
            AtomicInteger left = new AtomicInteger(steps);
            broken.listener = file -> {
                if (left.getAndDecrement() == 0) {
                    throw new CancellationException();
                }
            };
            try {
                broken.generate("new", "B", "C");
                finished = true;
            } catch (CancellationException interrupted) {
                assertThat(left).hasValue(-1);
            }

            broken.listener = file -> {};
            broken.generate(packageName, kinds.split(" ", -1));
            broken.compile();
            for (String folder : List.of(output, "target/classes")) {
                assertThat(Tree.exactly(broken.base.resolve(folder)))
                        .as("%s, interrupted after step %d", folder, steps)
                        .isEqualTo(Tree.exactly(fresh.base.resolve(folder)));
            }
        }
        assertThat(steps).isGreaterThan(15);
    }

    private void clean() throws IOException {
        Disk.deleteTree(base.resolve("target"));
    }
}
