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

    private static long graceSeconds(Duration period) {
        return DeleteOptions.defaults().gracePeriod(period).toBody().getGracePeriodSeconds();
    }
}
