package com.example.bakery;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.example.bakery.apis.shop.v1alpha1.Main;
import com.example.bakery.apis.shop.v1alpha1.MainSpec;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.kindsmith.testkit.KubernetesExtension;
import io.kindsmith.validation.CrdValidator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CrossFieldRuleTest {
    @RegisterExtension
    static KubernetesExtension kubernetes = KubernetesExtension.create().crds(Main.class);

    @Test
    void theServerAndTheValidatorAgree() {
        CrdValidator validator = CrdValidator.of(Main.class);
        String refusal = "spec: Invalid value: \"object\": needs a letter for each loaf";

        var refused = assertThrows(KubernetesClientException.class, kubernetes.client().resource(order(4))::create);
        assertEquals("Main.shop.example.com \"order\" is invalid: " + refusal, refused.getStatus().getMessage());
        assertEquals("[" + refusal + "]", validator.validate(order(4)).toString());

        assertEquals(3, kubernetes.client().resource(order(3)).create().getSpec().loaves);
        assertEquals(List.of(), validator.validate(order(3)));
    }

    private static Main order(int loaves) {
        Main order = new Main();
        order.getMetadata().setName("order");
        order.setSpec(new MainSpec());
        order.getSpec().setMessage("rye");
        order.getSpec().loaves = loaves;
        return order;
    }
}
