package io.kindsmith.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.testkit.Crds;
import io.kindsmith.testkit.KubernetesExtension;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Kinds from a CRD, from an annotated type and from fabric8 share one clientset, on a real API server. */
class GeneratedClientsetTest {
    @RegisterExtension
    static final KubernetesExtension KUBERNETES = KubernetesExtension.real();

    private static final String OVEN = """
            package com.acme;

            import io.fabric8.kubernetes.api.model.Namespaced;
            import io.fabric8.kubernetes.client.CustomResource;
            import io.fabric8.kubernetes.model.annotation.*;

            @io.kindsmith.runtime.GenClient @Group("kitchen.example.com") @Version("v1")
            @SuppressWarnings("serial")
            public class Oven extends CustomResource<Oven.Spec, Void> implements Namespaced {
                public record Spec(int size) {}
            }
            """;

    private static final String PROGRAM = """
            package com.acme;

            import com.acme.kitchen.v1.*;
            import com.acme.shop.v1.*;
            import io.fabric8.kubernetes.api.model.*;
            import io.fabric8.kubernetes.client.KubernetesClient;
            import io.kindsmith.runtime.cache.*;
            import io.kindsmith.runtime.client.*;
            import java.time.Duration;
            import java.util.*;
            import java.util.concurrent.*;

            public class Program {
                static List<Object> run(KubernetesClient client, String namespace) throws Exception {
                    List<Object> seen = new ArrayList<>();
                    Clientset clientset = Clientset.create(client);
                    List<HasMetadata> objects = Scheme.decode(\"""
                            {apiVersion: shop.example.com/v1, kind: Till, metadata: {name: front}, spec: {size: 1}}
                            ---
                            {apiVersion: kitchen.example.com/v1, kind: Oven, metadata: {name: big}, spec: {size: 2}}
                            ---
                            {apiVersion: v1, kind: ConfigMap, metadata: {name: menu}, data: {bread: rye}}
                            \""");

                    TillClient tills = clientset.shopV1().tills();
                    String version = tills.list().resourceVersion();
                    tills.create((Till) objects.get(0));
                    clientset.kitchenV1().ovens(namespace).create((Oven) objects.get(1));
                    clientset.coreV1().configMaps(namespace).create((ConfigMap) objects.get(2));
                    try (Watch<Till> watch = tills.watch(WatchOptions.defaults().resourceVersion(version))) {
                        seen.add(watch.next(Duration.ofMinutes(1)).orElseThrow().type().name());
                    }

                    try (Informers informers = Informers.create(clientset)) {
                        TillLister tillLister = informers.shop().v1().tills().lister();
                        OvenInformer ovens = informers.kitchen().v1().ovens();
                        Informer<?> byName = informers.forResource("", "v1", "configmaps");
                        informers.start();
                        informers.waitForCacheSync(Duration.ofMinutes(1)).orElseThrow();
                        var maps = informers.core().v1().configMaps();

                        Oven oven = ovens.lister().namespace(namespace).get("big").orElseThrow();
                        seen.add(DeepCopy.of(tillLister.get("front").orElseThrow()).getSpec().getSize());
                        seen.add(DeepCopy.of(oven).getSpec().size());
                        seen.add(maps.lister().namespace(namespace).get("menu").orElseThrow().getData());
                        seen.add(ovens == informers.kitchen().v1().ovens());
                        seen.add(byName);
                        try {
                            informers.forResource("", "v1", "secrets");
                        } catch (IllegalArgumentException e) {
                            seen.add(e.getMessage());
                        }

                        // A relist would give a tombstone, so only the watch can deliver this delete.
                        CompletableFuture<String> deleted = new CompletableFuture<>();
                        ovens.addHandler(new EventHandler<Oven>() {
                            @Override
                            public void onDelete(Oven gone, boolean tombstone) {
                                deleted.complete((tombstone ? "tombstone " : "deleted ") + gone.getMetadata().getName());
                            }
                        });
                        clientset.kitchenV1().ovens(namespace).delete("big");
                        seen.add(deleted.get(1, TimeUnit.MINUTES));
                    }
                    seen.add(Scheme.findResource("shop.example.com", "v1", "tills").orElseThrow().kind());
                    return seen;
                }
            }
            """;

    @Test
    void createsWatchesAndCachesKindsFromEverySource(@TempDir Path folder) throws Throwable {
        GeneratedProject ovens = new GeneratedProject(folder.resolve("server-only"));
        ovens.crd("oven.yaml", GeneratorTest.crd("kitchen.example.com", "Oven", "Namespaced", ""));
        GeneratedProject.Compiled compiled = new GeneratedProject(folder.resolve("project"))
                .crd("till.yaml", GeneratorTest.crd("shop.example.com", "Till", "Cluster", ""))
                .source(OVEN)
                .source(PROGRAM)
                .options(options -> options.builtIns(List.of("v1/ConfigMap")))
                .compile();
        KUBERNETES.cluster().installCrds(Crds.fromPath(folder.resolve("server-only/src/main/crds")));
        KUBERNETES.cluster().installCrds(Crds.fromPath(folder.resolve("project/target/classes/META-INF/fabric8")));

        assertThat(compiled.call("com.acme.Program", "run", KUBERNETES.client(), KUBERNETES.namespace()))
                .hasToString("[ADDED, 1, 2, {bread=rye}, true, v1/configmaps,"
                        + " no informer is generated for v1/secrets, deleted big, Till]");
    }
}
