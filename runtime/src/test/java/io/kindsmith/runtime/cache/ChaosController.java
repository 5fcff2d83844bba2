package io.kindsmith.runtime.cache;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ConnectionException;
import io.kindsmith.runtime.client.ListOptions;
import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.OwnerReferences;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.runtime.workqueue.RateLimiter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The chaos test's controller. Each widget gets a ConfigMap with a generated name, so that a second create would succeed,
 * and a resource outside the cluster, which only the finalizer can release.
 */
final class ChaosController {
    private static final ResourceType<ConfigMap> CONFIG_MAPS = ResourceType.of(ConfigMap.class);

    final Controller controller;
    final AtomicInteger unreadableCleanUps = new AtomicInteger();

    private final String namespace;
    private final Informer<Widget> widgets;
    private final Informer<ConfigMap> children;
    private final ResourceClient<ConfigMap> client;

    // All by the widget's UID.
    private final Set<String> external = ConcurrentHashMap.newKeySet();
    private final Set<String> cleanedUp = ConcurrentHashMap.newKeySet();
    private final Set<String> hasChild = ConcurrentHashMap.newKeySet();
    /** A create that got no answer cannot be waited for, so it may be repeated. */
    private final Map<String, Integer> unanswered = new ConcurrentHashMap<>();

    private final List<String> violations = new CopyOnWriteArrayList<>();

    ChaosController(InformerFactory factory, String namespace) {
        this.namespace = namespace;
        widgets = factory.informer(Widget.TYPE);
        children = factory.informer(CONFIG_MAPS);
        children.addIndex(Index.ownerUid());
        client = factory.apiClient().resource(CONFIG_MAPS, namespace);
        controller = Controller.of(widgets)
                .filter((before, after) -> before.getSpec().size != after.getSpec().size)
                .owns(children)
                .workers(4)
                .ownWritesTimeout(Duration.ofDays(365))
                .rateLimiter(RateLimiter.exponential(Duration.ofMillis(5), Duration.ofSeconds(5)))
                .reconciler(this::reconcile)
                .finalizer("example.com/release", this::cleanUp)
                .build();
    }

    private Result reconcile(Widget widget) {
        String uid = widget.getMetadata().getUid();
        if (cleanedUp.contains(uid)) {
            violations.add("reconciled after its clean-up: " + uid);
        }
        external.add(uid);
        Map<String, String> data = Map.of("size", String.valueOf(widget.getSpec().size));
        List<ConfigMap> found = children.byIndex(Index.ownerUid(), uid);
        if (found.isEmpty()) {
            createChild(widget, data);
        }
        found.stream()
                .filter(child -> !child.getData().equals(data))
                .forEach(child -> client.patch(child.getMetadata().getName(), Patch.merge(Map.of("data", data))));
        return Result.done();
    }

    private void createChild(Widget widget, Map<String, String> data) {
        String uid = widget.getMetadata().getUid();
        ConfigMap child = new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withGenerateName("child-")
                .endMetadata()
                .withData(data)
                .build();
        try {
            client.create(OwnerReferences.setController(child, widget));
        } catch (ConnectionException e) {
            unanswered.merge(uid, 1, Integer::sum);
            throw e;
        }
        if (!hasChild.add(uid)) {
            violations.add("a second child for " + uid);
        }
    }

    private Result cleanUp(Widget widget) {
        String uid = widget.getMetadata().getUid();
        if (widgets.health().skipped().stream()
                .anyMatch(key -> key.name().equals(widget.getMetadata().getName()))) {
            unreadableCleanUps.incrementAndGet();
        }
        cleanedUp.add(uid);
        for (ConfigMap child : children.byIndex(Index.ownerUid(), uid)) {
            try {
                client.delete(child.getMetadata().getName());
            } catch (NotFoundException e) {
                // An earlier try deleted it, and lost the answer.
            }
        }
        external.remove(uid);
        return Result.done();
    }

    /** Asserts that nothing on the server is stranded, duplicated or wrongly deleted. */
    void assertSettled(ApiClient server) {
        List<ObjectMeta> all = new ArrayList<>();
        List<Widget> readable = server.resource(Widget.TYPE, namespace)
                .list(ListOptions.defaults().onDecodeFailure(failure -> all.add(failure.metadata())))
                .items();
        readable.forEach(widget -> all.add(widget.getMetadata()));
        List<String> alive = all.stream().map(ObjectMeta::getUid).toList();
        Map<String, List<ConfigMap>> byOwner = server.resource(CONFIG_MAPS, namespace).list().items().stream()
                .filter(child -> OwnerReferences.controllerOf(child).isPresent())
                .collect(groupingBy(child ->
                        OwnerReferences.controllerOf(child).orElseThrow().getUid()));

        assertThat(violations).isEmpty();
        assertThat(all).as("stranded objects").noneMatch(each -> each.getDeletionTimestamp() != null);
        assertThat(external).as("resources that were never released").isSubsetOf(alive);
        assertThat(alive).as("wrongly cleaned up").noneMatch(cleanedUp::contains);
        assertThat(alive).as("lost their child").noneMatch(uid -> hasChild.contains(uid) && !byOwner.containsKey(uid));
        assertThat(byOwner.keySet())
                .as("stranded children")
                .allMatch(uid -> alive.contains(uid) || unanswered.containsKey(uid));
        for (Widget widget : readable) {
            String uid = widget.getMetadata().getUid();
            assertThat(external).contains(uid);
            assertThat(byOwner.get(uid))
                    .as("the children of %s", widget.getMetadata().getName())
                    .hasSizeBetween(1, 1 + unanswered.getOrDefault(uid, 0))
                    .allMatch(child -> child.getData().get("size").equals(String.valueOf(widget.getSpec().size)));
        }
    }
}
