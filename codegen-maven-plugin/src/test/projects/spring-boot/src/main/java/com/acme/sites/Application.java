package com.acme.sites;

import com.acme.sites.web.v1.WebsiteInformer;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.manager.Manager;
import io.kindsmith.runtime.manager.ManagerOptions;
import io.kindsmith.runtime.metrics.MicrometerMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class Application {
    public static void main(String[] args) throws InterruptedException {
        try (var context = SpringApplication.run(Application.class, args)) {
            context.getBean(Manager.class).awaitTermination();
        }
    }

    @Bean
    KubernetesClient kubernetesClient() {
        return new KubernetesClientBuilder().build();
    }

    @Bean(initMethod = "start")
    Manager manager(KubernetesClient client, MeterRegistry registry) {
        var options = ManagerOptions.defaults().metrics(MicrometerMetrics.of(registry));
        Manager manager = Manager.create("sites", client, options);
        WebsiteInformer websites = Informers.create(manager.informerFactory()).web().v1().websites();
        manager.add(Controller.of(websites).reconciler(new WebsiteReconciler(websites)).build());
        return manager;
    }
}
