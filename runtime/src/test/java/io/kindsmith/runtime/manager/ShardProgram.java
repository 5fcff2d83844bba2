package io.kindsmith.runtime.manager;

import static io.kindsmith.runtime.manager.Replica.CONFIG_MAPS;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kindsmith.runtime.cache.Index;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.controller.Children;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.EventPredicate;
import io.kindsmith.runtime.controller.OwnerReferences;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.runtime.controller.Widget;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Gives each Widget a ConfigMap that names the shard which last wrote it. Some also get one with a generated name, which
 * the server would not keep from being duplicated. The clean-up deletes both.
 */
final class ShardProgram {
    static final ResourceType<Widget> WIDGETS = ResourceType.builder(Widget.class)
            .copier(new KubernetesSerialization()::clone)
            .build();
    private static final Flag<String> SHARD = Flag.text("shard", "What to write into the children.");

    final Queue<String> cleanedUp = new ConcurrentLinkedQueue<>();
    final Queue<String> gone = new ConcurrentLinkedQueue<>();
    volatile Manager manager;

    public static void main(String[] args) {
        new ShardProgram().launcher().launch(args);
    }

    static boolean hasSecondChild(String name) {
        return name.endsWith("0");
    }

    Launcher launcher() {
        return Launcher.of("tester", this::setUp).flags(SHARD);
    }

    private void setUp(Manager manager) {
        this.manager = manager;
        Informer<ConfigMap> maps = manager.informerFactory().informer(CONFIG_MAPS);
        Children<ConfigMap> children = Children.of(maps, manager.name());
        manager.add(Controller.of(manager.informerFactory().informer(WIDGETS))
                .filter(EventPredicate.generationChanged())
                .owns(maps)
                .reconciler(widget -> {
                    String name = widget.getMetadata().getName();
                    children.apply(
                            widget,
                            new ConfigMapBuilder()
                                    .withNewMetadata()
                                    .withName(name)
                                    .endMetadata()
                                    .addToData("shard", manager.flag(SHARD))
                                    .build());
                    if (hasSecondChild(name)) {
                        ensureSecondChild(widget, maps);
                    }
                    return Result.done();
                })
                .finalizer("example.com/clean-up", widget -> {
                    cleanedUp.add(widget.getMetadata().getName());
                    children.prune(widget, List.of());
                    return Result.done();
                })
                .whenGone(key -> {
                    gone.add(key.name());
                    return Result.done();
                })
                .build());
    }

    private static void ensureSecondChild(Widget widget, Informer<ConfigMap> maps) {
        if (maps.byIndex(Index.ownerUid(), widget.getMetadata().getUid()).stream()
                .allMatch(map -> map.getMetadata().getGenerateName() == null)) {
            ConfigMap child = new ConfigMapBuilder()
                    .withNewMetadata()
                    .withNamespace(widget.getMetadata().getNamespace())
                    .withGenerateName(widget.getMetadata().getName() + "-")
                    .endMetadata()
                    .build();
            maps.apiClient().resource(CONFIG_MAPS).create(OwnerReferences.setController(child, widget));
        }
    }
}
