package com.acme.customer;

import static io.kindsmith.codegen.internal.emit.copy.ObjectGraphs.assertDeepCopy;
import static org.assertj.core.api.Assertions.*;

import com.acme.DeepCopy;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.GenClient;
import java.util.*;
import org.vendor.Vendor.*;

@SuppressWarnings("serial")
public class Customer {
    @GenClient @Group("customer.example.com") @Version("v1")
    public static class Order extends CustomResource<Extended, Trees> {}

    public static class Extended extends Spec {
        public List<String> notes = new ArrayList<>();
    }

    public static class Trees {
        public JACKSON.JsonNode plain;
        public Settings settings;
    }

    @SuppressWarnings({"unchecked", "overrides"})
    public static class Settings extends JACKSON.node.ObjectNode {
        public Settings() { super(JACKSON.node.JsonNodeFactory.instance); }
    }

    private static void assertCopied(Object source) {
        assertDeepCopy(source, DeepCopy.of(source), org.slf4j.Logger.class, Level.class);
    }

    public static void accessorsAreNotTrusted() {
        Topic topic = new Topic();
        topic.setSpec(new Spec());
        topic.getSpec().setPath("data");
        assertCopied(topic);
        assertThat(DeepCopy.of(topic).getSpec().getPath()).isEqualTo("/data");
    }

    public static void norAreThoseThatAClassInherits() {
        Extended extended = new Extended();
        extended.setPath("data");
        extended.notes.add("a");
        assertCopied(extended);
    }

    public static void aSubtypeThatNothingListsWithAnInnerClass() {
        Storage disk = Storage.disk("a");
        assertThat(DeepCopy.of(disk)).isNotSameAs(disk).hasSameClassAs(disk).usingRecursiveComparison().isEqualTo(disk);
    }

    public static void containersConstructorsAndRecords() {
        Spec spec = new Spec();
        spec.names = new Names();
        spec.names.add("a");
        spec.ranks = new Ranks(Comparator.reverseOrder());
        spec.ranks.put("a", new ArrayList<>());
        spec.ranks.put("b", new ArrayList<>(List.of("c")));
        spec.range = new Range(1, 2);
        spec.pair = new Pair(new ArrayList<>(List.of("a")), 1);
        assertCopied(spec);
    }

    public static void aSubclassOfATreeKeepsItsClass() {
        Trees trees = new Trees();
        trees.settings = new Settings();
        trees.settings.putObject("jobs").putArray("slots").add(1L).add(new byte[] {1});
        trees.plain = trees.settings.get("jobs").deepCopy();
        assertCopied(trees.settings);
        assertCopied(trees.plain);
    }

    public static void jackson2sTreesOnEitherFabric8() {
        var tree = com.fasterxml.jackson.databind.node.JsonNodeFactory.instance.objectNode();
        tree.putNull("none").putArray("list").add("a");

        var copy = DeepCopy.of(tree);
        assertThat((Object) copy).isEqualTo(tree);
        tree.withArray("list").add("b");

        assertThat((Object) copy).hasToString("{\"none\":null,\"list\":[\"a\"]}");
    }
}
