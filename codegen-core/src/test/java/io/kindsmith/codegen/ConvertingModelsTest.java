package io.kindsmith.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generated models keep fields that they do not declare, which a conversion must not take for fields of the version. */
class ConvertingModelsTest {
    private static final Path CRD =
            Path.of("../webhook/src/test/resources/META-INF/fabric8/cheeses.shop.example.com-v1.yml");

    @Test
    void modelsAreConvertedWithTheCrdThatIsGeneratedBesideThem(@TempDir Path root) throws Throwable {
        GeneratedProject.Compiled compiled = new GeneratedProject(root)
                .crd("cheese.yaml", Files.readString(CRD))
                .source("""
                        package com.acme;

                        import com.acme.shop.v1beta1.*;
                        import io.kindsmith.testkit.*;
                        import io.kindsmith.webhook.Conversion;
                        import java.nio.file.Path;

                        public class Versions {
                            static final Conversion<Cheese> CONVERSION = Conversion.hub(CheeseClient.TYPE)
                                    .spoke(com.acme.shop.v1.CheeseClient.TYPE)
                                    .spoke(com.acme.shop.v1alpha1.CheeseClient.TYPE,
                                            (old, hub) -> hub.getSpec().setReplicas(old.getSpec().getSize()),
                                            (hub, old) -> old.getSpec().setSize(hub.getSpec().getReplicas()));

                            public static String editInTheOldVersion(Path crd) {
                                RoundTrips.check(Crds.fromPath(crd).get(0), CONVERSION::convert);
                                Cheese hub = Cheese.builder()
                                        .withName("brie")
                                        .withSpec(CheeseSpec.builder().withReplicas(5).withRind("wax").withImage("a").build())
                                        .build();
                                var old = CONVERSION.convert(hub, com.acme.shop.v1alpha1.CheeseClient.TYPE);
                                String shown = old.getSpec().toString();
                                old.getSpec().setSize(6);
                                return shown + " " + CONVERSION.convert(old, CheeseClient.TYPE).getSpec();
                            }
                        }
                        """)
                .compile();

        assertThat(compiled.call("com.acme.Versions", "editInTheOldVersion", CRD))
                .isEqualTo("CheeseSpec{size=5, image=a} CheeseSpec{replicas=6, image=a, rind=wax}");
    }
}
