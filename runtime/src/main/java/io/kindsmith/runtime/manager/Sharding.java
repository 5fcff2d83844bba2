package io.kindsmith.runtime.manager;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.internal.InformerInternals;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.controller.internal.ControllerInternals;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a manager one shard of several: which objects it caches and reconciles, and which Lease it campaigns for. */
record Sharding(Selector selector) {
    private static final Logger log = LoggerFactory.getLogger(Manager.class);

    static final Sharding NONE = new Sharding(Selector.everything());

    Sharding {
        if (SelectorMeaning.of(selector).isEmpty()) {
            throw new IllegalArgumentException("no object can match the shard's selector " + selector
                    + ": a comma means \"and\", and \"or\" is written key in (a,b)");
        }
    }

    /** Replicas of different releases meet at this Lease, so how it is named must never change. */
    String leaseName(String unsharded) {
        if (equals(NONE)) {
            return unsharded;
        }
        byte[] meaning = SelectorMeaning.of(selector).orElseThrow().getBytes(UTF_8);
        // The last group of a name-based UUID is 48 bits of MD5.
        return unsharded + "-shard-"
                + UUID.nameUUIDFromBytes(meaning).toString().substring(24);
    }

    /** Called before the informers start. One that shows some controller its children or references stays whole. */
    void limit(Parts parts) {
        if (equals(NONE)) {
            return;
        }
        log.info("Reconciling only the objects that match {}", selector);
        List<ControllerInternals> controllers =
                parts.controllers().stream().map(ControllerInternals::of).toList();
        controllers.forEach(controller -> controller.limitTo().accept(selector));
        Set<InformerInternals> reconciled = controllers.stream()
                .map(controller -> InformerInternals.of(controller.own()))
                .collect(Collectors.toSet());
        Set<InformerInternals> lookedUp = controllers.stream()
                .flatMap(controller -> controller.others().stream())
                .map(InformerInternals::of)
                .collect(Collectors.toSet());
        for (InformerFactories.Named named : parts.informers().all()) {
            for (Informer<?> informer : named.factory().informers()) {
                InformerInternals internals = InformerInternals.of(informer);
                if (reconciled.contains(internals) && !lookedUp.contains(internals)) {
                    narrow(informer, internals);
                }
            }
        }
    }

    private void narrow(Informer<?> informer, InformerInternals internals) {
        try {
            internals.narrow(selector);
        } catch (IllegalStateException started) {
            log.warn("{} caches every shard's objects, because it was started before the manager", informer);
        }
    }
}
