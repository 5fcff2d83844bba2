package io.kindsmith.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What the extension offers, whichever server is behind it. */
abstract class ExtensionContract {
    abstract KubernetesExtension kubernetes();

    @RepeatedTest(2)
    void eachTestHasItsOwnNamespaceAndSeesNoEarlierCustomResources() {
        KubernetesClient client = kubernetes().client();
        assertThat(client.resources(Gadget.class).inAnyNamespace().list().getItems())
                .isEmpty();
        Gadget gadget = Gadget.named("one");
        gadget.addFinalizer("example.com/hold");

        assertThat(client.resource(gadget).create().getMetadata().getNamespace())
                .startsWith("test-")
                .isEqualTo(kubernetes().namespace());
    }

    @Test
    void theKubeconfigFileConnectsToTheTestsNamespace() {
        kubernetes().client().resource(Gadget.named("one")).create();
        Config config = Config.fromKubeconfig(kubernetes().kubeconfig().toFile());
        assertThat(config.getMasterUrl()).startsWith(kubernetes().url().toString());

        try (KubernetesClient client =
                new KubernetesClientBuilder().withConfig(config).build()) {
            assertThat(client.resources(Gadget.class).list().getItems()).hasSize(1);
        }
    }

    @Test
    void theConfigIgnoresTheMachinesSettings() {
        System.setProperty("kubernetes.impersonate.username", "somebody");
        System.setProperty("all.proxy", "http://127.0.0.1:1");
        try {
            Config config = kubernetes().config();
            assertThat(config.getImpersonateUsername()).isNull();
            assertThat(config.getHttpsProxy()).isNull();
            assertThat(config.getHttpProxy()).isNull();
            assertThat(config.getFile()).isNull();
            assertThat(config.getAutoConfigure()).isFalse();
        } finally {
            System.clearProperty("kubernetes.impersonate.username");
            System.clearProperty("all.proxy");
        }
    }

    @Test
    void aClosedClientIsReplaced() {
        kubernetes().client().close();
        assertThat(kubernetes().client().namespaces().withName("default").get()).isNotNull();
    }

    @Test
    void objectsSurviveARestart() {
        Gadget before = kubernetes().client().resource(Gadget.named("one")).create();
        kubernetes().cluster().restartApiServer();
        assertThat(kubernetes().client().resource(before).require().getMetadata())
                .isEqualTo(before.getMetadata());
    }

    @Test
    void aLimitedUserMayDoOnlyWhatItsRulesAllow() {
        ClusterUser user = kubernetes()
                .cluster()
                .userWith(new PolicyRuleBuilder()
                        .withApiGroups("testkit.example.com")
                        .withResources("gadgets")
                        .withVerbs("list")
                        .build());

        assertThat(user.client().resources(Gadget.class).list().getItems()).isEmpty();
        assertThatThrownBy(() -> user.client().resource(Gadget.named("one")).create())
                .isInstanceOfSatisfying(
                        KubernetesClientException.class,
                        e -> assertThat(e.getStatus().getMessage())
                                .isEqualTo(
                                        "gadgets.testkit.example.com is forbidden: User \"%s\" cannot create resource"
                                                + " \"gadgets\" in API group \"testkit.example.com\" in the namespace \"%s\"",
                                        user.name(), kubernetes().namespace()));
    }

    /** A webhook that refuses this operation on gadgets. */
    private static void refuse(KubernetesExtension kubernetes, StandInWebhooks hooks, String operation) {
        String name = operation.toLowerCase(Locale.ROOT);
        hooks.on(name, request -> "{allowed: false}");
        kubernetes.installWebhooks(hooks.serving(StandInWebhooks.configuration(
                "Validating",
                name,
                StandInWebhooks.webhook(
                        name, StandInWebhooks.rule(operation, "testkit.example.com", "v1", "gadgets")))));
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class WithWebhooks {
        private final StandInWebhooks hooks = new StandInWebhooks();

        @BeforeAll
        void refuseDeletes() {
            refuse(kubernetes(), hooks, "DELETE");
        }

        @AfterAll
        void stop() {
            hooks.close();
        }

        @RepeatedTest(2)
        void thoseOfATestEndWithItAndThoseOfTheClassStayWithoutStoppingTheCleanUp() {
            KubernetesClient client = kubernetes().client();
            assertThat(client.resources(Gadget.class).inAnyNamespace().list().getItems())
                    .isEmpty();
            client.resource(Gadget.named("one")).create();
            assertThatThrownBy(() -> client.resource(Gadget.named("one")).delete())
                    .hasMessageContaining("\"delete.example.com\" denied the request");

            refuse(kubernetes(), hooks, "CREATE");
            assertThatThrownBy(() -> client.resource(Gadget.named("two")).create())
                    .hasMessageContaining("\"create.example.com\" denied the request");
        }
    }

    @Test
    void webhooksThatCannotBeInstalledAreRefusedAndLeaveNothingBehind() {
        String webhook =
                StandInWebhooks.webhook("a", StandInWebhooks.rule("*", "testkit.example.com", "v1", "gadgets"));
        String good = StandInWebhooks.configuration("Validating", "good", webhook);
        String service = good.replace("url: '$URL/a'", "service: {namespace: 'n', name: 's'}");
        String invalid = StandInWebhooks.configuration("Validating", "invalid", webhook.replace("'None'", "'Some'"));
        String conversion =
                "{apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata: {name: 'as.b.example.com'},"
                        + " spec: {conversion: {strategy: 'Webhook', webhook: {clientConfig: {url: '$URL/convert'}}}}}";
        try (StandInWebhooks hooks = new StandInWebhooks()) {
            assertThatThrownBy(() -> kubernetes().installWebhooks(hooks.serving(service)))
                    .hasMessageContainingAll(
                            "ValidatingWebhookConfiguration good", "needs a clientConfig.url on 127.0.0.1");
            assertThatThrownBy(() -> kubernetes().installWebhooks(hooks.serving(conversion)))
                    .hasMessage("Cannot install the conversion of as.b.example.com: install its CRD first");
            assertThatThrownBy(() -> kubernetes().installWebhooks(hooks.serving(good, invalid)))
                    .hasMessageContaining("sideEffects");
            kubernetes().client().resource(Gadget.named("one")).create();
            assertThat(hooks.calls).isEmpty();
        }
    }

    @Test
    void theMutationDetectorIsOn() {
        assertThat(System.getProperty("kindsmith.cache.mutationDetector")).isEqualTo("true");
    }
}
