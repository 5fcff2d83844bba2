package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.kindsmith.runtime.cache.internal.SkippedObject;
import io.kindsmith.runtime.cache.internal.SkippedObjects;
import io.kindsmith.runtime.client.ObjectKey;
import org.junit.jupiter.api.Test;

class SkippedObjectsTest {
    private static final ObjectKey CHILD = new ObjectKey("shop", "child");

    private static ObjectMeta ownedBy(String name) {
        return new ObjectMetaBuilder()
                .addNewOwnerReference()
                .withName(name)
                .endOwnerReference()
                .build();
    }

    @Test
    void findsAChildByItsCurrentAndItsLastGoodOwner() {
        SkippedObjects skipped = new SkippedObjects();
        var lastGood = new ConfigMapBuilder().withMetadata(ownedBy("first")).build();
        skipped.put(new SkippedObject(CHILD, ownedBy("second"), "unreadable", lastGood));
        SkippedObject latest = new SkippedObject(CHILD, ownedBy("third"), "unreadable", lastGood);
        skipped.put(latest);

        assertThat(skipped.ownedBy(new ObjectKey("shop", "first"))).containsExactly(latest);
        assertThat(skipped.ownedBy(new ObjectKey("shop", "second"))).isEmpty();
        assertThat(skipped.ownedBy(new ObjectKey("shop", "third"))).containsExactly(latest);
        assertThat(skipped.ownedBy(new ObjectKey("", "third"))).containsExactly(latest);
        assertThat(skipped.ownedBy(new ObjectKey("billing", "third"))).isEmpty();

        assertThat(skipped.remove(CHILD)).isEqualTo(latest);
        assertThat(skipped.ownedBy(new ObjectKey("shop", "third"))).isEmpty();
    }
}
