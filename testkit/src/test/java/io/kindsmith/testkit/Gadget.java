package io.kindsmith.testkit;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Map;

@Group("testkit.example.com")
@Version("v1")
public class Gadget extends CustomResource<Map<String, Object>, Map<String, Object>> implements Namespaced {
    private static final long serialVersionUID = 1;

    static Gadget named(String name) {
        Gadget gadget = new Gadget();
        gadget.getMetadata().setName(name);
        gadget.setSpec(Map.of("size", 1));
        return gadget;
    }
}
