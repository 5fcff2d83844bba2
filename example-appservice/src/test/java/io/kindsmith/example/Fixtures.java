package io.kindsmith.example;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** What the tests and the demo share. */
public final class Fixtures {
    private Fixtures() {}

    /** Waits long enough for a busy machine. */
    public static ConditionFactory eventually() {
        return Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .atMost(Duration.ofMinutes(2))
                .ignoreExceptions();
    }

    /** Returns the smallest valid Pod. */
    public static Pod pod(String name) {
        return new PodBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .withNewSpec()
                .addNewContainer()
                .withName("app")
                .withImage("nginx:stable")
                .endContainer()
                .endSpec()
                .build();
    }

    static AppService appService(String name, AppService.Spec spec) {
        AppService app = new AppService();
        app.setMetadata(new ObjectMetaBuilder().withName(name).build());
        app.setSpec(spec);
        return app;
    }
}
