package com.acme.sites;

import com.acme.sites.web.v1.Website;
import com.acme.sites.web.v1.WebsiteStatus;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.kindsmith.runtime.client.ApplyOptions;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.runtime.manager.Launcher;
import io.kindsmith.runtime.manager.Manager;

/** Reads a generated model, writes an annotated type, and copies both. */
public final class Main {
    public static void main(String[] args) {
        Launcher.of("sites", Main::setUp).launch(args);
    }

    private static void setUp(Manager manager) {
        Clientset clientset = Clientset.create(manager.apiClient());
        var websites = Informers.create(manager.informerFactory()).web().v1().websites();
        manager.add(Controller.of(websites)
                .reconciler(site -> reconcile(clientset, site))
                .build());
    }

    private static Result reconcile(Clientset clientset, Website site) {
        String namespace = site.getMetadata().getNamespace();
        Route route = new Route();
        route.setMetadata(new ObjectMetaBuilder().withName(site.getMetadata().getName()).build());
        route.setSpec(new Route.Spec(site.getSpec().getHost()));
        route = clientset.webV1().routes(namespace).apply(DeepCopy.of(route), ApplyOptions.fieldManager("sites"));

        site.setStatus(WebsiteStatus.builder().withUrl("https://" + route.getSpec().host()).build());
        clientset.webV1().websites(namespace).updateStatus(site);
        return Result.done();
    }
}
