package com.acme.sites;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.GenClient;

@GenClient
@Group("web.example.com")
@Version("v1")
public class Route extends CustomResource<Route.Spec, Void> implements Namespaced {
    public record Spec(String host) {}
}
