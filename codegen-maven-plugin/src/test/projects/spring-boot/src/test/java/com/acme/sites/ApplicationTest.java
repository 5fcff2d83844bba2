package com.acme.sites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.acme.sites.web.v1.Website;
import com.acme.sites.web.v1.WebsiteClient;
import com.acme.sites.web.v1.WebsiteSpec;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.Version;
import io.kindsmith.runtime.client.InvalidException;
import io.kindsmith.runtime.manager.Manager;
import io.kindsmith.testkit.KubernetesExtension;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

class ApplicationTest {
    @RegisterExtension
    static KubernetesExtension kubernetes = KubernetesExtension.embedded().crds(Website.class);

    @Test
    void theManagerRunsWithTheContextAndReportsToItsRegistry() {
        System.out.println("fabric8 " + Version.clientVersion());
        WebsiteClient websites = Clientset.create(kubernetes.client()).webV1().websites(kubernetes.namespace());
        Manager manager;
        try (var context = start()) {
            manager = context.getBean(Manager.class);
            assertThat(manager.isLeading()).isTrue();

            websites.create(website("blog.example.com"));

            await().atMost(Duration.ofMinutes(3)).until(() -> successes(context.getBean(MeterRegistry.class)) > 0);
            assertThat(websites.get("blog").getStatus().getUrl()).isEqualTo("https://blog.example.com");
        }
        assertThat(manager.isLeading()).isFalse();
    }

    @Test
    void theTestKitRunsCelRulesOnTheLibrariesThatBootChooses() {
        WebsiteClient websites = Clientset.create(kubernetes.client()).webV1().websites(kubernetes.namespace());

        assertThatThrownBy(() -> websites.create(website("localhost")))
                .isInstanceOf(InvalidException.class)
                .hasMessageContaining("needs a dot");
    }

    /** Starts the application with a client for the test's server in place of its own. */
    private static ConfigurableApplicationContext start() {
        BeanDefinition client = new RootBeanDefinition(
                KubernetesClient.class,
                () -> new KubernetesClientBuilder().withConfig(kubernetes.config()).build());
        return new SpringApplicationBuilder(Application.class)
                .properties("spring.main.allow-bean-definition-overriding=true")
                .initializers((GenericApplicationContext context) -> context.addBeanFactoryPostProcessor(
                        beans -> context.registerBeanDefinition("kubernetesClient", client)))
                .run();
    }

    private static double successes(MeterRegistry registry) {
        return registry.get("controller_runtime_reconcile")
                .tag("result", "success")
                .counter()
                .count();
    }

    private static Website website(String host) {
        return Website.builder()
                .withName("blog")
                .withSpec(WebsiteSpec.builder().withHost(host).build())
                .build();
    }
}
