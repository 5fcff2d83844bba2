package com.acme.api;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.GenClient;

@GenClient
@Group("food.example.com")
@Version("v1")
public class Bakery extends CustomResource<Address, Void> implements Namespaced {}
