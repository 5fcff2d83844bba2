package com.acme.types;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.GenClient;

@GenClient
@Group("appcontroller.k8s.io")
@Version("v1alpha1")
public class AppService extends CustomResource<AppServiceSpec, AppServiceStatus> implements Namespaced {}
