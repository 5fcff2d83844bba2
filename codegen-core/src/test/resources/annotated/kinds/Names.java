package com.acme.kinds;

import com.fasterxml.jackson.annotation.*;
import io.fabric8.kubernetes.api.model.*;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import java.util.*;
import tools.jackson.databind.annotation.JsonDeserialize;

@SuppressWarnings("serial")
public class Names {
    static final String GROUP = "names" + ".example.com";

    @GenClient @Group(GROUP) @Version("v1")
    public static class Gateway extends CustomResource<State, State> implements Namespaced {}

    @GenClient @Group(GROUP) @Version(value = "v1beta1", storage = false, deprecated = true, deprecationWarning = "Use v1") @Kind("Gateway")
    public static class OldGateway extends Gateway {}

    @GenClient @Group(GROUP) @Version("v1")
    public static class Policy extends CustomResource<State, Void> {}

    @GenClient @Group(GROUP) @Version("v1")
    public static class Ingress extends CustomResource<State, Void> {}

    @GenClient @Group(GROUP) @Version("v1")
    public static class Redis extends CustomResource<State, Void> {}

    @GenClient @Group(GROUP) @Version("v1")
    public static class Person extends CustomResource<State, Void> {}

    @GenClient @Group(GROUP) @Version("v1")
    public static class Mouse extends CustomResource<State, Void> {}

    @GenClient @Group(GROUP) @Version("v1") @Kind("DNSIndex")
    public static class Renamed extends CustomResource<State, State> {}

    @GenClient @Group(GROUP) @Version("v1") @Plural("Cacti")
    public static class Cactus extends CustomResource<State, State> {}

    @GenClient @Group(GROUP) @Version("v1") @Singular("Registry")
    public static class Db extends CustomResource<State, State> {}

    public abstract static class Base<T> extends CustomResource<Scaled, T> implements Namespaced {}

    @GenClient @Group(GROUP) @Version("v1")
    public static class Inherited extends Base<ScaledState> {}

    @GenClient @Group(GROUP) @Version("v1")
    public static class DeeplyScaled extends CustomResource<Wrapper<Scaled>, ScaledState> {}

    @GenClient @Group(GROUP) @Version("v1")
    public static class RecordScaled extends CustomResource<Replicas, ScaledState> {}

    @GenClient @Group(GROUP) @Version("v1")
    public static class IgnoredScale extends CustomResource<Ignoring, Void> {}

    @GenClient @Group(GROUP) @Version("v1")
    public static class Bare extends Resource {}

    @GenClient @Group(GROUP) @Version("v1")
    public static class StatusField extends Resource { public State status; }

    @GenClient @Group(GROUP) @Version("v1")
    public static class StatusGetter extends Resource { public String getStatus() { return "fine"; } }

    @GenClient @Group(GROUP) @Version("v1")
    public static class RenamedToStatus extends Resource { @JsonProperty("status") public State state; }

    @GenClient @Group(GROUP) @Version("v1")
    public static class RenamedFromStatus extends Resource { @JsonProperty("state") public State status; }

    @GenClient @Group(GROUP) @Version("v1")
    public static class IgnoredStatus extends CustomResource<State, State> {
        @JsonIgnore @Override public State getStatus() { return super.getStatus(); }
    }

    @GenClient @Group(GROUP) @Version("v1")
    public static class MapStatus extends CustomResource<Void, Map<String, String>> {}

    @GenClient @Group(GROUP) @Version("v1")
    public static class IgnoredStatusField extends Resource { @JsonIgnore public State status; }

    @JsonDeserialize
    public abstract static class Resource implements HasMetadata {
        private ObjectMeta metadata;

        @Override public ObjectMeta getMetadata() { return metadata; }
        @Override public void setMetadata(ObjectMeta metadata) { this.metadata = metadata; }
        @Override public void setApiVersion(String apiVersion) {}
    }

    public static class State { public String text; }
    public static class Scaled { @SpecReplicas public int size; }
    public static class ScaledState { @StatusReplicas public int size; }
    public static class Wrapper<T> { public T inner; }
    public static class Ignoring { @JsonIgnore public Scaled hidden; public String text; }
    public record Replicas(@SpecReplicas int size) {}
}
