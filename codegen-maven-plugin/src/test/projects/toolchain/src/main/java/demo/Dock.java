package demo;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import java.util.*;

@GenClient @Group("demo.example.com") @Version("v1")
public class Dock extends CustomResource<Dock.Spec, Void> implements Namespaced {
    public static class Spec {
        public List<String> cranes;

        static int weight(Object load) {
            return switch (load) {
                case String text when text.isEmpty() -> 0;
                default -> 1;
            };
        }
    }
}
