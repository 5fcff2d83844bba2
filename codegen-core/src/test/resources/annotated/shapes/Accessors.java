package com.acme.shapes;

import static io.kindsmith.codegen.internal.emit.copy.ObjectGraphs.assertDeepCopy;
import static org.assertj.core.api.Assertions.*;

import com.acme.DeepCopy;
import com.fasterxml.jackson.annotation.*;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import java.util.*;

/** Accessors that are missing, or that do more than pass a value on. */
@SuppressWarnings("serial")
public class Accessors {
    @GenClient @Group("shapes.example.com") @Version("v1")
    public static class Clever extends CustomResource<Spec, Status> {
        @Override
        public Status getStatus() {
            return status == null ? new Status(List.of(), 0) : status;
        }
    }

    public static class Spec {
        private Integer replicas;
        private List<String> hosts;
        private String image;
        private int changes;
        private List<String> readOnly;
        @JsonProperty private List<String> annotatedOnly;
        private String checked;
        private final Set<String> viewed = new TreeSet<>(Comparator.reverseOrder());

        public Integer getReplicas() { return replicas == null ? 1 : replicas; }
        public void setReplicas(Integer replicas) { this.replicas = replicas; }
        public List<String> getHosts() { return hosts == null ? List.of() : Collections.unmodifiableList(hosts); }
        public void setHosts(List<String> hosts) { this.hosts = new ArrayList<>(hosts); }
        public Optional<String> getImage() { return Optional.ofNullable(image); }
        public void setImage(String image) { this.image = image; changes++; }
        public int getChanges() { return changes; }
        public List<String> getReadOnly() { return readOnly; }
        public String getChecked() { return checked; }
        public void setChecked(String checked) throws java.io.IOException { this.checked = checked; }
        public Set<String> getViewed() { return Collections.unmodifiableSet(viewed); }
    }

    public static class Status {
        private final List<String> notes;
        private final Integer count;

        public Status(List<String> notes, Integer count) { this.notes = notes; this.count = count; }
        public Status(String note, Long count) { this(List.of(note), 0); }
        public List<String> getNotes() { return notes == null ? List.of() : notes; }
        public int getCount() { return count; }
    }

    public static void aDefaultInAGetterDoesNotReplaceNull() {
        Clever clever = new Clever();
        clever.setSpec(new Spec());
        assertDeepCopy(clever, DeepCopy.of(clever));
        clever.setStatus(new Status((List<String>) null, null));
        assertDeepCopy(clever, DeepCopy.of(clever));
    }

    public static void fieldsThatJacksonSetsDirectlyAreKept() {
        Spec spec = new KubernetesSerialization().unmarshal(
                "{\"replicas\": 1, \"hosts\": [], \"readOnly\": [\"a\"], \"annotatedOnly\": [\"b\"], \"checked\": \"c\"}",
                Spec.class);
        spec.setImage("nginx");
        spec.setImage("httpd");
        spec.viewed.addAll(List.of("a", "b"));
        assertThat(spec.readOnly).containsExactly("a");
        assertThat(spec.annotatedOnly).containsExactly("b");
        assertDeepCopy(spec, DeepCopy.of(spec));
    }
}
