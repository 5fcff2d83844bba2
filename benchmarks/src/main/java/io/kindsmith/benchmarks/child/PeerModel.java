package io.kindsmith.benchmarks.child;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The custom resource's spec and status for both peers: bare fields, which is as small and quick as they can be. */
public final class PeerModel {
    private PeerModel() {}

    public static final class Spec {
        public @Nullable String image;
        public @Nullable Integer replicas;
        public @Nullable Boolean paused;
        public @Nullable Strategy strategy;
        public @Nullable String host;
        public @Nullable List<Env> env;
        public @Nullable List<Port> ports;
        public @Nullable Size size;
    }

    public enum Strategy {
        RollingUpdate,
        Recreate
    }

    public static final class Env {
        public @Nullable String name;
        public @Nullable String value;
    }

    public static final class Port {
        public @Nullable String name;
        public @Nullable Integer port;
    }

    public static final class Size {
        public @Nullable String cpu;
        public @Nullable String memory;
    }

    public static final class Status {
        public @Nullable Long observedGeneration;
        public @Nullable Integer readyReplicas;
        public @Nullable String revision;
        public @Nullable List<Condition> conditions;
    }

    public static final class Condition {
        public @Nullable String type;
        public @Nullable Truth status;
        public @Nullable String reason;
        public @Nullable String message;
        public @Nullable Long observedGeneration;
        public @Nullable String lastTransitionTime;
    }

    public enum Truth {
        True,
        False,
        Unknown
    }
}
