package io.kindsmith.codegen.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GenerationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's Java compiles and its links lead somewhere. */
class ManualTest {
    private static final Path REPOSITORY = Path.of("..").toAbsolutePath().normalize();

    private static SampleCompiler compiler;

    @TempDir
    Path folder;

    @BeforeAll
    static void generate(@TempDir Path classes) throws IOException, GenerationException {
        compiler = new SampleCompiler(classes);
    }

    @AfterAll
    static void close() throws IOException {
        if (compiler != null) {
            compiler.close();
        }
    }

    @Test
    void everySampleCompiles() throws IOException {
        assertThat(sampleProblems(manual())).isEmpty();
    }

    @Test
    void aSampleOfAnyFormFailsWithItsPageAndLine() throws IOException {
        Page page = page("""
                # Title

                ```java
                apps.get("web");
                apps.fetch("web");
                ```

                - In a list:

                  ~~~java
                  static int one() {
                      return "one";
                  }
                  ~~~

                ```java
                package com.example;

                public class Bare { Clientset notImported; }
                ```
                """);

        assertThat(sampleProblems(List.of(page)))
                .satisfiesExactlyInAnyOrder(
                        problem -> assertThat(problem).startsWith("page.md:5: ").contains("fetch"),
                        problem ->
                                assertThat(problem).startsWith("page.md:12: ").contains("incompatible types"),
                        problem ->
                                assertThat(problem).startsWith("page.md:19: ").contains("Clientset"));
    }

    @Test
    void aPlaceholderFailsAndSoDoesABlockThatMayBeJava() throws IOException {
        Page page = page("""
                ```
                unlabelled();
                ```

                ```Java
                misspelled();
                ```

                    indented();

                ```java
                informers.start();
                ...
                ```

                ```sh
                mvn verify
                ```
                """);

        assertThat(sampleProblems(List.of(page)).stream().map(problem -> problem.substring(0, problem.indexOf(' '))))
                .containsOnly("page.md:1:", "page.md:5:", "page.md:9:", "page.md:13:");
    }

    @Test
    void anExcerptFailsIfItsFileDiffersOrIsGone() throws IOException {
        Files.writeString(folder.resolve("Quoted.java"), "class Quoted {\n    int one;\n    int two;\n}\n");
        Page page = page("""
                ```java from=Quoted.java
                int one;
                int two;
                ```
                ```java from=Quoted.java
                int three;
                ```
                ```xml from=gone.xml
                <project/>
                ```
                """);
        List<String> problems = new ArrayList<>();

        assertThat(Sample.of(page, problems)).isEmpty();
        assertThat(problems)
                .containsExactly("page.md:5: Quoted.java does not have these lines", "page.md:8: cannot read gone.xml");
    }

    @Test
    void aKindThatTheGeneratorRefusesFailsWithItsPageAndLine() throws IOException {
        Page page = page("""
                # Title

                ```java
                package com.example;

                @io.kindsmith.runtime.GenClient public class Plain {}
                ```
                """);

        assertThat(sampleProblems(List.of(page))).isNotEmpty().allMatch(problem -> problem.startsWith("page.md:6: "));
    }

    @Test
    void aBrokenLinkFailsWithItsPageAndLine() throws IOException {
        Files.writeString(folder.resolve("other.md"), "# Kubernetes' own `types`\n# Twice\n# Twice\n");
        Page page = page("""
                # Here
                [a](other.md#kubernetes-own-types) [b](other.md#twice-1) [c](#here) [d](https://example.com) `[e](code)`
                [f](missing.md)
                | [g](other.md#here) |
                ![h](missing.svg)
                [i](..)
                """);

        assertThat(Links.problems(folder, page))
                .containsExactly(
                        "page.md:3: missing.md is not in the repository",
                        "page.md:4: other.md#here names no heading",
                        "page.md:5: missing.svg is not in the repository",
                        "page.md:6: .. is not in the repository");
    }

    private Page page(String text) throws IOException {
        return Page.read(folder, Files.writeString(folder.resolve("page.md"), text));
    }

    private static List<String> sampleProblems(List<Page> pages) throws IOException {
        List<String> problems = new ArrayList<>();
        List<Sample> samples = new ArrayList<>();
        pages.forEach(page -> samples.addAll(Sample.of(page, problems)));
        assertThat(samples).isNotEmpty();
        problems.addAll(compiler.problems(samples));
        return problems;
    }

    /** The Markdown in the root, in the folders right below it, and anywhere under {@code docs}. */
    private static List<Page> manual() throws IOException {
        try (Stream<Path> top = Files.walk(REPOSITORY, 2);
                Stream<Path> docs = Files.walk(REPOSITORY.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .distinct()
                    .sorted()
                    .map(file -> Page.read(REPOSITORY, file))
                    .toList();
        }
    }
}
