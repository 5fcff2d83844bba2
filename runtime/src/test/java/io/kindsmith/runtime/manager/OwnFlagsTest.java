package io.kindsmith.runtime.manager;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kindsmith.testkit.KubernetesExtension;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(180)
class OwnFlagsTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    private static final Flag<String> IMAGE = Flag.text("image", "Image to run.");
    private static final Flag<String> PREFIX =
            Flag.text("prefix", "Start of each name.").defaultValue("db-");
    private static final Flag<Integer> NICE =
            Flag.integer("nice", -20, 19, "Takes 100% of %s.").defaultValue(0);
    private static final Flag<Duration> POLL = Flag.duration("poll", "Pause.").defaultValue(Duration.ofSeconds(90));
    private static final Flag<Boolean> DRY_RUN = Flag.bool("dry-run", "Write nothing.");
    private static final Flag<List<String>> REGION = Flag.list("region", "Where.");
    private static final Flag<ZoneId> ZONE =
            Flag.<ZoneId>of("zone", "ZONE", ZoneId::of, "Time zone.").defaultValue(ZoneId.of("UTC"));
    private static final List<Flag<?>> ALL = List.of(IMAGE, PREFIX, NICE, POLL, DRY_RUN, REGION, ZONE);

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final List<Object> read = new ArrayList<>();
    private final Launcher launcher = Launcher.of("tester", this::setUp)
            .environment(Map.of())
            .output(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));

    private void setUp(Manager manager) {
        ALL.forEach(flag -> read.add(manager.flag(flag)));
        manager.add("stop", Stage.LEADER, manager::close);
    }

    private static int run(Launcher configured, String args) {
        return configured.run(Stream.concat(
                        Stream.of("--kubeconfig=" + kubernetes.kubeconfig(), "--health-port=0"),
                        Stream.of(args.split(" ", -1)))
                .toArray(String[]::new));
    }

    @Test
    void theyAreReadLikeTheStandardOnes() {
        String args = "-image a --image=b=c --prefix= --nice -5 --poll= --dry-run --region a,b --region=c --zone CET";
        assertThat(run(launcher.flags(ALL), args)).as(err.toString(UTF_8)).isZero();
        assertThat(read)
                .containsExactly("b=c", "", -5, Duration.ofSeconds(90), true, List.of("a", "b", "c"), ZoneId.of("CET"));
    }

    @Test
    void helpShowsThemFirstWithTheirDefaultsEvenIfOneIsMissing() {
        assertThat(launcher.flags(ALL)
                        .flags(IMAGE)
                        .options(ManagerOptions.defaults().flag(NICE, 3))
                        .run("--help"))
                .isZero();
        assertThat(out.toString(UTF_8)).startsWith("""
                Usage: tester [flags]

                  --image TEXT
                      Image to run. Required.
                  --prefix TEXT
                      Start of each name. Default: db-.
                  --nice N
                      Takes 100% of %s. Default: 3.
                  --poll TIME
                      Pause. Default: 90s.
                  --dry-run
                      Write nothing.
                  --region LIST
                      Where.
                  --zone ZONE
                      Time zone. Default: UTC.
                  --kubeconfig FILE
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --dry-run               | --image is required
            --image=                | --image is required
            --image                 | --image needs a value
            --image=a --nice=20     | --nice must be a number from -20 to 19, not "20"
            --image=a --poll=1d     | --poll must be a time such as 15s
            --image=a --dry-run=1   | --dry-run must be true or false
            --image=a --zone=Narnia | --zone: Unknown time-zone ID: Narnia
            """)
    void aWrongOneGetsOneLineAndStatusTwoBeforeAnyRequest(String args, String message) {
        kubernetes.embeddedServer().clearRequests();
        assertThat(run(launcher.flags(ALL), args)).isEqualTo(2);
        assertThat(err.toString(UTF_8)).hasLineCount(1).startsWith("tester: " + message);
        assertThat(kubernetes.embeddedServer().requests()).isEmpty();
    }

    @Test
    void oneThatIsReadButWasNotDeclaredIsReported() {
        assertThat(run(launcher.flags(IMAGE), "--image=a")).isOne();
        assertThat(err.toString(UTF_8)).hasLineCount(1).contains("--prefix", "Launcher.flags");
    }

    @Test
    void theSameSetUpRunsWithNoLauncher() {
        ManagerOptions options = ManagerOptions.defaults().flag(IMAGE, "a").flag(NICE, 7);
        try (Manager manager = Manager.create("tester", kubernetes.client(), options)) {
            setUp(manager);
        }
        assertThat(read).containsExactly("a", "db-", 7, Duration.ofSeconds(90), false, List.of(), ZoneId.of("UTC"));
        try (Manager manager = Manager.create("tester", kubernetes.client())) {
            assertThatThrownBy(() -> setUp(manager)).hasMessageContainingAll("--image", "ManagerOptions.flag");
        }
    }

    @Test
    void aProgramCanGiveALibrarysFlagAnotherDefault() {
        Launcher changed =
                launcher.flags(IMAGE.defaultValue("a"), PREFIX, NICE.defaultValue(7), POLL, DRY_RUN, REGION, ZONE);
        assertThat(run(changed, "--prefix=b")).isZero();
        assertThat(read).startsWith("a", "b", 7);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> changed.flags(NICE))
                .withMessage("there is already a flag --nice");
    }

    @Test
    void aNameThatIsTakenOrMisspeltIsRefused() {
        for (String taken : List.of("workers", "image", "h")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> launcher.flags(IMAGE, Flag.text(taken, "")))
                    .withMessage("there is already a flag --" + taken);
        }
        assertThatIllegalArgumentException().isThrownBy(() -> Flag.text("--image", ""));
    }
}
