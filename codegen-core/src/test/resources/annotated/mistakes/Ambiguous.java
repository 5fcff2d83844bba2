package com.acme.mistakes;

import io.fabric8.kubernetes.client.*;
import io.fabric8.kubernetes.model.annotation.*;

@io.kindsmith.runtime.GenClient @Group("example.com") @Version("v1")
public class Ambiguous extends CustomResource<Void, Void> {} // [UnresolvedAnnotation] @Version ...annotation.Version
