package io.kindsmith.runtime.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class OptionsTest {
    @Test
    void aNullNeverWidensWhatIsDeleted() {
        assertThatNullPointerException().isThrownBy(() -> ListOptions.defaults().labelSelector((String) null));
        assertThatNullPointerException().isThrownBy(() -> ListOptions.defaults().fieldSelector((String) null));
        assertThatNullPointerException()
                .isThrownBy(() -> DeleteOptions.defaults().ifUid(null));
        assertThatNullPointerException()
                .isThrownBy(() -> DeleteOptions.defaults().ifResourceVersion(null));
    }

    @Test
    void onlyAGracePeriodOfZeroDeletesAtOnce() {
        assertThat(graceSeconds(Duration.ZERO)).isZero();
        assertThat(graceSeconds(Duration.ofMillis(500))).isEqualTo(1);
        assertThat(graceSeconds(Duration.ofSeconds(30))).isEqualTo(30);
        assertThatIllegalArgumentException().isThrownBy(() -> graceSeconds(Duration.ofSeconds(-1)));
    }

    @Test
    void aWatchsTwoTimeoutsAreApart() {
        WatchOptions options = WatchOptions.defaults().openTimeout(Duration.ofSeconds(5));
        assertThat(options.addTo(new Url("pods", ""))).hasToString("pods?watch=true");

        options = options.timeout(Duration.ofMinutes(5)).openTimeout(Duration.ofSeconds(7));
        assertThat(options.addTo(new Url("pods", ""))).hasToString("pods?watch=true&timeoutSeconds=300");
        assertThat(options.openTimeout()).hasSeconds(7);
    }

    @Test
    void aNullIsRefusedWhereItIsGiven() {
        assertThatNullPointerException().isThrownBy(() -> GetOptions.defaults().resourceVersion(null));
        assertThatNullPointerException()
                .isThrownBy(() -> WriteOptions.defaults().fieldManager(null));
        assertThatNullPointerException().isThrownBy(() -> Patch.merge((String) null));
        assertThatNullPointerException()
                .isThrownBy(() -> ResourceType.builder(Gadget.class).plural(null));
    }

    private static long graceSeconds(Duration period) {
        return DeleteOptions.defaults().gracePeriod(period).toBody().getGracePeriodSeconds();
    }
}
