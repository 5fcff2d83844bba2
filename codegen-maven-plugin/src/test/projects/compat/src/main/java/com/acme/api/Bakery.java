package com.acme.api;

import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.GenClient;

@GenClient
@Group("food.example.com")
@Version("v1")
public class Bakery extends CustomResource<Bakery.Spec, Void> {
    public record Spec(int workers) {}
}
