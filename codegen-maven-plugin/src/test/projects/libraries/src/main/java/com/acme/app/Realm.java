package com.acme.app;

import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.GenClient;
import org.keycloak.representations.idm.RealmRepresentation;

@GenClient @Group("login.example.com") @Version("v1")
public class Realm extends CustomResource<RealmRepresentation, Realm.Status> {
    @tools.jackson.databind.annotation.JsonNaming
    public static class Status {
        public String phase;
    }
}
