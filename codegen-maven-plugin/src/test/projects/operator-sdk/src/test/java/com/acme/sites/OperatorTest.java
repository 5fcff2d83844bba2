package com.acme.sites;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;

import com.acme.sites.web.v1.Website;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.Version;
import io.javaoperatorsdk.operator.Operator;
import io.kindsmith.testkit.KubernetesExtension;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OperatorTest {
    @RegisterExtension
    static KubernetesExtension kubernetes =
            KubernetesExtension.embedded().crds(Website.class).crds(Route.class);

    @Test
    void theSdkReconcilesAGeneratedModel() {
        assertEquals("7.8.0", Version.clientVersion());
        KubernetesClient client = kubernetes.client();
        String namespace = kubernetes.namespace();
        Website blog = client.getKubernetesSerialization().unmarshal("""
                apiVersion: web.example.com/v1
                kind: Website
                metadata: {name: blog}
                spec: {host: blog.example.com, tier: Paid, port: "8080", aliases: []}
                """, Website.class);
        Clientset clientset = Clientset.create(client);
        clientset.webV1().websites(namespace).create(blog);

        // The operator closes the client that it is given.
        KubernetesClient operators =
                new KubernetesClientBuilder().withConfig(kubernetes.config()).build();
        Operator operator = new Operator(options -> options.withKubernetesClient(operators));
        operator.register(new WebsiteReconciler(operators));
        operator.start();
        Website reconciled;
        try {
            reconciled = client.resources(Website.class)
                    .inNamespace(namespace)
                    .withName("blog")
                    .waitUntilCondition(site -> site.getStatus() != null, 3, TimeUnit.MINUTES);
        } finally {
            operator.stop();
        }

        assertEquals("https://blog.example.com", reconciled.getStatus().getUrl());
        assertEquals(blog.getSpec(), reconciled.getSpec());
        assertEquals(
                Map.of("host_name", "blog.example.com", "proxy_settings", Map.of("tier", "Paid")),
                client.genericKubernetesResources("web.example.com/v1", "Route")
                        .inNamespace(namespace)
                        .withName("blog")
                        .get()
                        .get("spec"));
        Route route = clientset.webV1().routes(namespace).get("blog");
        Route copy = DeepCopy.of(route);
        assertEquals("Paid", copy.getSpec().proxySettings().get("tier").asText());
        assertNotSame(route.getSpec().proxySettings(), copy.getSpec().proxySettings());
    }
}
