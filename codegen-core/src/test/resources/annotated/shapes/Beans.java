package com.acme.shapes;

import static io.kindsmith.codegen.internal.emit.copy.ObjectGraphs.assertDeepCopy;
import static org.assertj.core.api.Assertions.*;

import com.acme.DeepCopy;
import com.fasterxml.jackson.annotation.*;
import io.fabric8.kubernetes.api.model.*;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import java.util.*;
import tools.jackson.databind.annotation.JsonDeserialize;

@SuppressWarnings("serial")
public class Beans {
    @GenClient @Group("shapes.example.com") @Version("v1")
    public static class Web extends CustomResource<Spec, Status> implements Namespaced {
        public String note;

        @Override protected Spec initSpec() { return new Spec(); }
        @Override protected Status initStatus() { return new Status(); }
        @Override @JsonProperty("spec") public Spec getSpec() { return super.getSpec(); }
    }

    abstract static class Base<T> {
        private T template;

        public T getTemplate() { return template; }
        public void setTemplate(T template) { this.template = template; }
    }

    public static class Spec extends Base<PodTemplateSpec> {
        private static final String IGNORED = "static";
        private final String constant = "same everywhere";
        private int replicas = 1;
        private boolean isPaused;
        @JsonProperty("default") private Boolean _default;
        private List<String> args = new ArrayList<>(List.of("--default"));
        private Map<String, Quantity> limits;
        private Tree tree;
        private Phase phase;
        private IntOrString port;
        @JsonIgnore private List<String> scratch;
        private final List<Status> history = new ArrayList<>(List.of(new Status()));
        private Map<String, Object> unknown = new LinkedHashMap<>();

        public String getConstant() { return constant; }
        public int getReplicas() { return replicas; }
        public void setReplicas(int replicas) { this.replicas = replicas; }
        @JsonIgnore public void setReplicas(String text) { replicas = Integer.parseInt(text); }
        public boolean isPaused() { return isPaused; }
        public void setPaused(boolean paused) { isPaused = paused; }
        public Boolean getDefault() { return _default; }
        public void setDefault(Boolean value) { _default = value; }
        public List<String> args() { return args; }
        public Spec args(List<String> args) { this.args = args; return this; }
        public Map<String, Quantity> getLimits() { return this.limits; }
        public void setLimits(Map<String, Quantity> limits) { this.limits = limits; }
        public Tree getTree() { return tree; }
        public void setTree(Tree tree) { this.tree = tree; }
        @Deprecated(forRemoval = true) public Phase getPhase() { return phase; }
        @Deprecated public void setPhase(Phase phase) { this.phase = phase; }
        public IntOrString getPort() { return port; }
        public void setPort(IntOrString port) { this.port = port; }
        public List<String> getScratch() { return scratch; }
        public void setScratch(List<String> scratch) { this.scratch = scratch; }
        public List<Status> getHistory() { return history; }
        @JsonAnyGetter public Map<String, Object> unknown() { return unknown; }
        @JsonAnySetter public void unknown(String name, Object value) { unknown.put(name, value); }
    }

    public enum Phase { UP, DOWN { @Override public String toString() { return "down"; } } }

    public static class Status {
        public List<Condition> conditions;
        public long observedGeneration;
    }

    public static class Tree {
        public String name;
        public List<Tree> children;
        public Map<String, Tree[]> index;
    }

    @GenClient @Group("shapes.example.com") @Version("v1") @JsonDeserialize
    public static class Plain implements HasMetadata {
        private ObjectMeta metadata;
        private String apiVersion = HasMetadata.getApiVersion(Plain.class);
        public Map<String, byte[]> data;

        @Override public ObjectMeta getMetadata() { return metadata; }
        @Override public void setMetadata(ObjectMeta metadata) { this.metadata = metadata; }
        @Override public String getApiVersion() { return apiVersion; }
        @Override public void setApiVersion(String apiVersion) { this.apiVersion = apiVersion; }
    }

    @GenClient @Group("shapes.example.com") @Version("v1")
    public static class Settings extends ConfigMap {
        public List<String> extra;
    }

    private static Web web() {
        Web web = new KubernetesSerialization().unmarshal("""
                metadata:
                  name: web
                  labels: {app: web}
                  managedFields: [{manager: kubectl, fieldsV1: {"f:spec": {"f:replicas": {}}}}]
                note: hello
                spec:
                  replicas: 3
                  paused: true
                  default: false
                  phase: UP
                  port: http
                  limits: {cpu: 500m}
                  template: {spec: {containers: [{name: app, resources: {limits: {memory: 1Gi}}, later: [1]}]}}
                  tree: {name: root, children: [{name: leaf, children: []}], index: {a: [{name: deep}]}}
                  surprise: {list: [1, {two: 2.5}], nothing: null}
                status: {observedGeneration: 4, conditions: [{type: Ready}]}
                """, Web.class);
        web.getSpec().args(new ArrayList<>(List.of("-v"))).setScratch(new ArrayList<>(List.of("x")));
        web.getSpec().getHistory().add(web.getStatus());
        return web;
    }

    public static void beansPublicFieldsAndGenericBases() {
        Web web = web();
        Web copy = DeepCopy.of(web);
        assertDeepCopy(web, copy);
        assertThat(copy.getSpec().unknown()).containsKey("surprise");
    }

    @SuppressWarnings("deprecation")
    public static void anEnumConstantWithABodyIsShared() {
        Web web = web();
        web.getSpec().setPhase(Phase.DOWN);
        assertDeepCopy(List.of(web, Phase.DOWN), DeepCopy.of(List.of(web, Phase.DOWN)));
    }

    public static void nullReplacesWhatAConstructorFillsIn() {
        Web web = new Web();
        web.getSpec().args(null).getHistory().clear();
        web.setStatus(null);
        web.setMetadata(null);
        assertDeepCopy(web, DeepCopy.of(web));
    }

    public static void partsAndNullAreCopiedToo() {
        Spec spec = web().getSpec();
        Container container = spec.getTemplate().getSpec().getContainers().get(0);
        assertDeepCopy(spec, DeepCopy.of(spec));
        assertDeepCopy(container, DeepCopy.of(container));
        assertThat(DeepCopy.of((Web) null)).isNull();
    }

    public static void aKindThatImplementsHasMetadata() {
        Plain plain = new Plain();
        plain.setMetadata(web().getMetadata());
        plain.setApiVersion("other/v2");
        plain.data = Map.of("key", new byte[] {1, 2});
        assertDeepCopy(plain, DeepCopy.of(plain));
    }

    public static void aKindThatExtendsABuiltInKind() {
        Settings settings = new Settings();
        settings.setMetadata(web().getMetadata());
        settings.setAdditionalProperty("later", new ArrayList<>(List.of(1)));
        settings.extra = List.of("x");
        assertDeepCopy(settings, DeepCopy.of(settings));
    }
}
