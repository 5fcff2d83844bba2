package com.acme.sites;

import com.acme.sites.web.v1.RouteClient;
import com.acme.sites.web.v1.Website;
import com.acme.sites.web.v1.WebsiteStatus;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.kindsmith.runtime.client.ApplyOptions;

public class WebsiteReconciler implements Reconciler<Website> {
    private final Clientset clientset;

    public WebsiteReconciler(KubernetesClient client) {
        this.clientset = Clientset.create(client);
    }

    @Override
    public UpdateControl<Website> reconcile(Website site, Context<Website> context) {
        RouteClient routes = clientset.webV1().routes(site.getMetadata().getNamespace());
        routes.apply(routeFor(site), ApplyOptions.fieldManager("sites").force(true));

        Website changed = DeepCopy.of(site);
        changed.getMetadata().setManagedFields(null); // The SDK applies this object.
        changed.setStatus(WebsiteStatus.builder().withUrl("https://" + site.getSpec().getHost()).build());
        return UpdateControl.patchStatus(changed);
    }

    private static Route routeFor(Website site) {
        Route route = new Route();
        route.setMetadata(new ObjectMetaBuilder().withName(site.getMetadata().getName()).build());
        route.setSpec(new Route.Spec(
                site.getSpec().getHost(),
                JsonNodeFactory.instance.objectNode().put("tier", site.getSpec().getTierAsString())));
        return route;
    }
}
