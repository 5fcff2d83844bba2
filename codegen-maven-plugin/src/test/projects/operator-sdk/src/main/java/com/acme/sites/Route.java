package com.acme.sites;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.GenClient;

/** A kind as operators on fabric8 7 have them, with an annotation and a tree of Jackson 2. */
@GenClient
@Group("web.example.com")
@Version("v1")
public class Route extends CustomResource<Route.Spec, Void> implements Namespaced {
    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    public record Spec(String hostName, JsonNode proxySettings) {}
}
