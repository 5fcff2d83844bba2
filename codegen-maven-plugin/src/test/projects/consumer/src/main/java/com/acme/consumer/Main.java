package com.acme.consumer;

import com.acme.billing.billing.v1.Invoice;
import com.acme.shop.Clientset;
import com.acme.shop.Informers;
import com.acme.shop.shop.v1.Widget;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

public class Main {
    private static final String OBJECTS = """
            apiVersion: shop.example.com/v1
            kind: Widget
            metadata: {name: blue}
            spec: {size: 3}
            ---
            apiVersion: billing.example.com/v1
            kind: Invoice
            metadata: {name: first}
            spec: {size: 4}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: web}}
                spec: {containers: [{name: web, image: web}]}
            """;

    public static void main(String[] arguments) throws Exception {
        Config config = Config.fromKubeconfig(Files.readString(Path.of(arguments[0])));
        String namespace = config.getNamespace();
        try (KubernetesClient client = new KubernetesClientBuilder().withConfig(config).build()) {
            install(client, "widgets.shop.example.com");
            install(client, "invoices.billing.example.com");
            List<HasMetadata> objects = client.load(new ByteArrayInputStream(OBJECTS.getBytes(StandardCharsets.UTF_8)))
                    .items();
            objects.subList(0, 2).forEach(object -> System.out.println("loaded " + object.getClass().getName()));

            Clientset shop = Clientset.create(client);
            var billing = com.acme.billing.Clientset.create(client);
            shop.shopV1().widgets(namespace).create((Widget) objects.get(0));
            billing.billingV1().invoices(namespace).create((Invoice) objects.get(1));
            billing.appsV1().deployments(namespace).create((Deployment) objects.get(2));

            try (Informers shopInformers = Informers.create(shop)) {
                var billingInformers = com.acme.billing.Informers.create(shopInformers.factory());
                var widgets = shopInformers.shop().v1().widgets().lister().namespace(namespace);
                var invoices = billingInformers.billing().v1().invoices().lister().namespace(namespace);
                var shopDeployments = shopInformers.apps().v1().deployments().lister().namespace(namespace);
                var billingDeployments = billingInformers.apps().v1().deployments().lister().namespace(namespace);
                shopInformers.start();
                shopInformers.waitForCacheSync(Duration.ofMinutes(2));

                System.out.println("cached widget of size " + widgets.get("blue").orElseThrow().getSpec().getSize());
                System.out.println("cached invoice of size " + invoices.get("first").orElseThrow().getSpec().getSize());
                System.out.println("informers: " + shopInformers.factory().informers().size());
                System.out.println("both clients see one Deployment object: "
                        + (shopDeployments.get("web").orElseThrow() == billingDeployments.get("web").orElseThrow()));
            }
        }
    }

    /** Installs a CRD from the client jar that holds it. */
    private static void install(KubernetesClient client, String name) {
        var crds = client.apiextensions().v1().customResourceDefinitions();
        crds.load(Main.class.getResource("/META-INF/fabric8/" + name + "-v1.yml")).create();
        crds.withName(name).waitUntilCondition(Main::isEstablished, 2, TimeUnit.MINUTES);
    }

    private static boolean isEstablished(CustomResourceDefinition crd) {
        return crd != null
                && crd.getStatus() != null
                && crd.getStatus().getConditions().stream()
                        .anyMatch(condition -> condition.getType().equals("Established") && condition.getStatus().equals("True"));
    }
}
