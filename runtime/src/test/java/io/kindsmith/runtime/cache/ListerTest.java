package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fabric8.kubernetes.api.model.Node;
import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import org.junit.jupiter.api.Test;

class ListerTest extends ScriptedTest {
    private static final String WEB = "\"labels\":{\"app\":\"web\"},";

    @Test
    void readsSendNoRequestDoNotWaitAndShareTheCachedInstance() {
        NamespacedLister<Widget> lister = new NamespacedLister<>(create());
        assertThat(lister.list()).isEmpty();
        assertThat(lister.namespace("ns").get("a")).isEmpty();
        startWith(widget("a", 1));
        assertThat(lister.namespace("ns").require("a")).isSameAs(lister.list().get(0));
        server.expectNoRequest();
    }

    @Test
    void listsByNamespaceAndLabel() {
        startWith(widget("a", 1, "{}", WEB), widget("b", 2), widget("other/c", 3, "{}", WEB));
        NamespacedLister<Widget> lister = new NamespacedLister<>(informer);
        Selector web = Selector.parse("app=web");
        assertThat(describe(lister.list(web))).containsExactly("a@1", "c@3");
        assertThat(describe(lister.namespace("ns").list())).containsExactly("a@1", "b@2");
        assertThat(describe(lister.namespace("ns").list(web))).containsExactly("a@1");
        assertThat(lister.namespace("").list()).hasSize(3);
        assertThat(lister.namespace("unknown").list()).isEmpty();
    }

    @Test
    void aMissingObjectIsNamedAndGetNeedsANamespace() {
        startWith(widget("other/a", 1));
        NamespacedLister<Widget> lister = new NamespacedLister<>(informer);
        assertThatExceptionOfType(NotFoundException.class)
                .isThrownBy(() -> lister.namespace("ns").require("a"))
                .withMessageContaining("widgets.cache.example.com \"a\" not found");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> lister.namespace("").get("a"));
        assertThatIllegalArgumentException().isThrownBy(() -> new ClusterLister<>(informer));
    }

    @Test
    void aClusterScopedKindIsKeyedByNameAndIgnoresTheNamespaces() {
        factory = InformerFactory.create(client, options.namespaces("a", "b"));
        Informer<Node> nodes = factory.informer(ResourceType.of(Node.class));
        factory.start();
        ScriptedServer.Request list = server.expectList("0");
        assertThat(list.path()).isEqualTo("/api/v1/nodes");
        list.list("10", "{\"metadata\":{\"name\":\"n1\",\"resourceVersion\":\"1\"}}");
        assertThat(factory.waitForCacheSync(NEVER).allSynced()).isTrue();

        ClusterLister<Node> lister = new ClusterLister<>(nodes);
        assertThat(lister.get("n1")).isPresent().isEqualTo(nodes.get(ObjectKey.parse("n1")));
        assertThat(lister.get("n2")).isEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> new NamespacedLister<>(nodes));
    }
}
