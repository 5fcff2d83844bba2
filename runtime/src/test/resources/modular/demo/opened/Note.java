package demo.opened;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.NodeSelector;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.model.OpenEnum;
import io.kindsmith.runtime.model.ReadAsDeclared;
import io.kindsmith.runtime.model.WriteEmpty;

/** A ConfigMap with the annotations that generated classes have. */
@Group("")
@Version("v1")
@Kind("ConfigMap")
@ReadAsDeclared
@SuppressWarnings("serial")
public class Note implements HasMetadata, Namespaced {
    public enum Tone implements OpenEnum {
        LOUD;

        @Override
        public String value() {
            return "loud";
        }
    }

    @JsonProperty
    private ObjectMeta metadata;

    public Tone tone;

    @WriteEmpty(lists = "nodeSelectorTerms")
    public NodeSelector nodes;

    @Override
    public ObjectMeta getMetadata() {
        return metadata;
    }

    @Override
    public void setMetadata(ObjectMeta metadata) {
        this.metadata = metadata;
    }

    @Override
    public void setApiVersion(String unused) {}
}
