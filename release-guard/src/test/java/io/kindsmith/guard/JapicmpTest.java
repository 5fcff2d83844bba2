package io.kindsmith.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The comparison that the other checks rely on sees each kind of break, and lets additions pass. */
class JapicmpTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int a();                      | int b();                            | true
            int a();                      | long a();                           | true
            List<String> a();             | List<Integer> a();                  | true
            List<Map<String, Long>> a();  | List<Map<String, Integer>> a();     | true
            void a(List<String> values);  | void a(List<Integer> values);       | true
            List<String> a();             | List<String> a(); default void b(List<Long> values) {} | false
            """)
    void member(String before, String after, boolean breaks) throws IOException {
        List<String> found = Japicmp.breaks(compile("before", before), compile("after", after));
        assertThat(!found.isEmpty()).as("%s", found).isEqualTo(breaks);
    }

    private Path compile(String folder, String members) throws IOException {
        Path classes = Files.createDirectory(directory.resolve(folder));
        Path source = Files.writeString(
                directory.resolve("Api.java"), "import java.util.*; public interface Api { " + members + " }");
        Commands.tool("javac", List.of("-proc:none", "-d", classes.toString(), source.toString()));
        return classes;
    }
}
