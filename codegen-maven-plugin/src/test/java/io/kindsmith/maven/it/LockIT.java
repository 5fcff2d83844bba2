package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** One lock serves a module's executions, one of them in a profile, beside a module that generates nothing. */
class LockIT {
    private static final String LOCK = "client/kindsmith.lock";
    private static final String WIDGET = "client/shop/widget.yaml";

    @Test
    void aBreakFailsTheBuildUntilTheGoalAcceptsIt() throws IOException {
        Project project = Project.of("locked");
        project.write(WIDGET, Crd.yaml("shop.example.com", "Widget"));
        project.write("client/billing/invoice.yaml", Crd.yaml("billing.example.com", "Invoice"));

        project.mvn("kindsmith:lock", "-Pextra", "-T2").succeeded();
        assertThat(project.read(LOCK))
                .containsSubsequence("package com.acme.billing", "package com.acme.extra", "package com.acme.shop");
        assertThat(project.path("kindsmith.lock")).doesNotExist();
        assertThat(project.path("app/kindsmith.lock")).doesNotExist();

        project.edit(WIDGET, "size: {type: integer}", "weight: {type: integer}");
        assertThat(project.mvn("generate-sources").failed())
                .contains("mvn kindsmith:lock", "[BreakingChange] shop.example.com/v1 WidgetSpec.getSize() is gone");

        project.edit(LOCK, "class Finish at=Widget", "class Coating at=Widget");
        assertThat(project.mvn("kindsmith:lock", "generate-sources").succeeded())
                .contains("Accepted: shop.example.com/v1 WidgetSpec.getSize() is gone")
                .doesNotContain("com.acme.extra");
        assertThat(project.read(LOCK)).contains("  size: Long retired\n  weight: Long\n");
        assertThat(project.path("client/target/generated-sources/kindsmith/com/acme/shop/shop/v1/Coating.java"))
                .exists();
    }
}
