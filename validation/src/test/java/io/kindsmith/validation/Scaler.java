package io.kindsmith.validation;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

@JsonInclude(JsonInclude.Include.NON_NULL)
@Group("example.com")
@Version("v1")
public class Scaler extends CustomResource<Scaler.Spec, Scaler.Status> {
    private static final long serialVersionUID = 1;

    public record Spec(Integer min, Integer max, String target) {}

    public record Status(Integer ready) {}

    static Scaler of(Integer min, Integer max, String target) {
        Scaler scaler = new Scaler();
        scaler.getMetadata().setName("a");
        scaler.setSpec(new Spec(min, max, target));
        return scaler;
    }
}
