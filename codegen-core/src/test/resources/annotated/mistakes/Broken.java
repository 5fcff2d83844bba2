package com.acme.mistakes;

import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;

@GenClient @Group("example.com") @Version("v1")
public class Broken extends CustomResource<String, String> {
    private String name // [SyntaxError] ';' expected
}
