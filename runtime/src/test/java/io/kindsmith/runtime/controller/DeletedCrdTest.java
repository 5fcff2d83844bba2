package io.kindsmith.runtime.controller;

import static io.kindsmith.runtime.controller.Rig.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.testkit.KubernetesExtension;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** It has a server of its own, because it deletes the CRD. */
@Timeout(180)
class DeletedCrdTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded().crdsFromResource(Widget.CRD);

    @Test
    void objectIsGoneEvenIfItsKindCanNoLongerBeListed() {
        List<ObjectKey> gone = new CopyOnWriteArrayList<>();
        CountDownLatch crdDeleted = new CountDownLatch(1);
        // With a selector, the controller has to ask whether the object was deleted.
        try (Rig rig = new Rig(kubernetes, options -> options.labelSelector(Selector.parse("!other")))) {
            rig.create("a");
            rig.start(rig.controller(widget -> {
                        crdDeleted.await();
                        return Result.done();
                    })
                    .whenGone(key -> {
                        gone.add(key);
                        return Result.done();
                    }));
            rig.awaitCalls(1);
            rig.widgetClient.delete("a");
            until(() -> rig.widgets.list().isEmpty());
            kubernetes
                    .client()
                    .apiextensions()
                    .v1()
                    .customResourceDefinitions()
                    .withName(Widget.TYPE.plural() + "." + Widget.TYPE.group())
                    .delete();
            until(() -> catchThrowable(rig.widgetClient::list) instanceof NotFoundException);
            crdDeleted.countDown();

            until(() -> !gone.isEmpty());
            assertThat(gone).containsExactly(rig.key("a"));
        }
    }
}
