package io.kindsmith.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class DemoTest {
    @Test
    void tellsTheWholeStory() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Demo.run(new PrintStream(out, true, UTF_8));
        assertThat(out.toString(UTF_8))
                .containsSubsequence(
                        "AppServiceClient",
                        "created AppService shop",
                        "made Deployment web with replicas: 1, owned by AppService shop",
                        "scaled Deployment web 1 -> 2",
                        "kubelet",
                        "status.availableReplicas: 2",
                        "deleted AppService shop",
                        "collected Deployment web");
    }
}
