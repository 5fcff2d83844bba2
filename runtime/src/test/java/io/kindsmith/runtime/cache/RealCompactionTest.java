package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kindsmith.runtime.client.ExpiredException;
import io.kindsmith.runtime.client.ListOptions;
import io.kindsmith.testkit.KubernetesExtension;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** With no watch cache, lists really come in pages and etcd's compaction ends watches. */
class RealCompactionTest extends ProxiedTest {
    @RegisterExtension
    static KubernetesExtension kubernetes = KubernetesExtension.real()
            .crds(Widget.class)
            .apiServerFlags("--watch-cache=false", "--etcd-compaction-interval=1s");

    @Override
    KubernetesExtension kubernetes() {
        return kubernetes;
    }

    @Test
    void changesLostToCompactionAreFoundByARelist() {
        options = options.pageSize(2);
        List.of("changed", "deleted", "recreated", "same").forEach(this::create);
        start();
        expectWatching();

        proxy.silence();
        resize("changed", 2);
        widgets.delete("deleted");
        widgets.delete("recreated");
        String lastWrite = create("recreated").getMetadata().getResourceVersion();
        ListOptions history = ListOptions.defaults().resourceVersion(lastWrite).exact(true);
        eventually(() -> assertThatExceptionOfType(ExpiredException.class).isThrownBy(() -> widgets.list(history)));
        proxy.drop();

        expectFresh();
        assertThat(replay.tombstones()).isEqualTo(2);
        expectReported(ExpiredException.class);
    }
}
