package io.kindsmith.guard;

import static io.kindsmith.guard.Version.RELEASE;
import static io.kindsmith.guard.Version.RELEASE_TREE;
import static io.kindsmith.guard.Version.TODAY;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Compares what the release's example prints for {@code --help} on the two runtimes. */
class FlagsTest {
    private static final Pattern FLAG =
            Pattern.compile("(?m)^ +(--[\\w-]+)( \\S+)?\\R(?:.*Default: (\\d[\\w.]*\\w|\\d))?");

    @Test
    void releasedFlagsRemain() throws Exception {
        List<String> released = flags(RELEASE);
        List<String> today = flags(TODAY);
        assertThat(released).contains("--leader-elect", "--health-port VALUE, default 8081");
        assertThat(released.stream().filter(flag -> !today.contains(flag)))
                .as("gone or changed; the flags are now %s", today)
                .isEmpty();
    }

    /** Wording may change, so this keeps the name, whether it takes a value, and a default that is a number or a time. */
    private static List<String> flags(Version version) throws Exception {
        String help = version.java(
                List.of(RELEASE_TREE.resolve("example-appservice/target/classes")),
                "io.kindsmith.example.Main",
                List.of("--help"));
        return FLAG.matcher(help)
                .results()
                .map(flag -> flag.group(1)
                        + (flag.group(2) == null ? "" : " VALUE")
                        + (flag.group(3) == null ? "" : ", default " + flag.group(3)))
                .toList();
    }
}
