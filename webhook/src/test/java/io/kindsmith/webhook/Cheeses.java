package io.kindsmith.webhook;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.client.ResourceType;
import java.util.List;
import java.util.Map;

/** A kind with three versions, as beans and as records. Its CRD is among the test resources. */
@SuppressWarnings("serial")
final class Cheeses {
    static final ResourceType<Alpha> ALPHA = ResourceType.of(Alpha.class);
    static final ResourceType<Beta> BETA = ResourceType.of(Beta.class);
    static final ResourceType<Stable> STABLE = ResourceType.of(Stable.class);

    static final Conversion<Beta> CONVERSION =
            Conversion.hub(BETA).spoke(ALPHA, Cheeses::toHub, Cheeses::fromHub).spoke(STABLE);

    private Cheeses() {}

    static void toHub(Alpha old, Beta hub) {
        AlphaSpec from = old.getSpec();
        BetaSpec to = hub.getSpec();
        to.replicas = from.size;
        to.hosts = from.host == null ? null : List.of(from.host);
        to.timeoutSeconds = from.timeoutMinutes == null ? null : from.timeoutMinutes * 60;
        to.cellar = from.room == null ? null : new Cellar(from.room, null);
        to.tls = from.secret == null ? null : new Encryption(from.secret, null);
    }

    static void fromHub(Beta hub, Alpha old) {
        BetaSpec from = hub.getSpec();
        AlphaSpec to = old.getSpec();
        to.size = from.minReplicas != null ? from.minReplicas : from.replicas;
        to.host = from.hosts == null || from.hosts.isEmpty() ? null : from.hosts.get(0);
        to.timeoutMinutes = from.timeoutSeconds == null ? null : from.timeoutSeconds / 60;
        to.room = from.cellar == null ? null : from.cellar.room();
        to.secret = from.tls == null ? null : from.tls.secret();
    }

    @Group("shop.example.com")
    @Version("v1alpha1")
    @Kind("Cheese")
    @Plural("cheeses")
    public static final class Alpha extends CustomResource<AlphaSpec, AlphaStatus> implements Namespaced {}

    /** It lacks some of the schema's fields, and holds the weight less exactly. */
    public static final class AlphaSpec {
        public Integer size;
        public String image;
        public String host;
        public String room;
        public String secret;
        public Integer timeoutMinutes;
        public String retries;
        public Float weight;
        public Integer batch;
        public List<AlphaPort> ports;
    }

    public record AlphaPort(String name, Integer port) {}

    public record AlphaStatus(int ready) {}

    @Group("shop.example.com")
    @Version("v1beta1")
    @Kind("Cheese")
    @Plural("cheeses")
    public static final class Beta extends CustomResource<BetaSpec, BetaStatus> implements Namespaced {}

    public static final class BetaSpec {
        public Integer replicas;
        public Integer minReplicas;
        public String image;
        public String rind;
        public Cellar cellar;
        public Encryption tls;
        public List<String> hosts;
        public Integer timeoutSeconds;
        public Integer retries;
        public Double weight;
        public Long batch;
        public Map<String, Object> config;
        public List<BetaPort> ports;
    }

    public record Cellar(String room, Boolean damp) {}

    public record Encryption(String secret, Boolean strict) {}

    public record BetaPort(String name, Integer port, String protocol) {}

    public record BetaStatus(int ready, String phase) {}

    @Group("shop.example.com")
    @Version("v1")
    @Kind("Cheese")
    @Plural("cheeses")
    public static final class Stable extends CustomResource<StableSpec, Void> implements Namespaced {}

    public record StableSpec(Integer replicas, String image, String origin) {}
}
