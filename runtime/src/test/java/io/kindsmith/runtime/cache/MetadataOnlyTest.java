package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.PartialObjectMetadata;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import io.kindsmith.runtime.cache.internal.InformerInternals;
import org.junit.jupiter.api.Test;

/** A metadata-only informer on a server that ignores the {@code Accept} header. */
class MetadataOnlyTest extends ScriptedTest {
    private static final String SPEC = "{\"note\":\"hunter2\"}";
    private static final String LAST_APPLIED =
            "\"annotations\":{\"kubectl.kubernetes.io/last-applied-configuration\":\"{hunter2}\"},";

    private Informer<PartialObjectMetadata> startMetadata() {
        factory = InformerFactory.create(client, options.mutationDetector(true));
        Informer<PartialObjectMetadata> metadata = factory.informer(Widget.TYPE.metadataOnly());
        metadata.addHandler(handler);
        factory.start();
        return metadata;
    }

    @Test
    void asksForMetadataAndKeepsNoMoreOfWholeObjects() {
        Informer<PartialObjectMetadata> metadata = startMetadata();
        Request list = server.expectList("0");
        assertThat(list.header("Accept"))
                .isEqualTo("application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json");
        list.list("10", widget("a", 1, SPEC, LAST_APPLIED));
        Request watch = server.expectWatch("10").open();
        assertThat(watch.header("Accept"))
                .isEqualTo("application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json");
        watch.event("ADDED", widget("b", 11, SPEC, LAST_APPLIED));

        handler.expect("initial a@1", "add b@11");
        assertThat(metadata.list().toString()).contains("kind=Widget").doesNotContain("hunter2");
    }

    @Test
    void metadataThatDoesNotFitIsSkippedWithoutTheLastAppliedCopy() throws InterruptedException {
        Informer<PartialObjectMetadata> metadata = startMetadata();
        server.expectList("0").list("10", widget("a", 1, SPEC, LAST_APPLIED + "\"generation\":\"one\","));
        server.expectWatch("10").open();

        assertThat(expectError(Reason.DECODE)).hasMessageContaining("at metadata.generation");
        assertThat(InformerInternals.of(metadata).skipped().get(key("a")).toString())
                .contains("uid-a")
                .doesNotContain("hunter2");
    }
}
