package com.acme.vendors;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.GenClient;

// Neither execution reads this folder.
@GenClient
@Group("food.example.com")
@Version("v1")
public class Stall extends CustomResource<String, Void> implements Namespaced {}
