package io.kindsmith.runtime.controller.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.manager.Manager;
import io.kindsmith.runtime.manager.ManagerOptions;
import io.kindsmith.runtime.metrics.FakeMetrics;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An operator with four kinds of child and a reference, as a user who has only the permissions that it needs. */
class DatabaseOperatorTest {
    private static final String CRD = "controller/database-crd.yaml";

    /** Java Operator SDK takes 65 for an operator with these children. */
    @Test
    void theReconcilerIsShort() throws IOException {
        Path source =
                Path.of("src/test/java", DatabaseReconciler.class.getName().replace('.', '/') + ".java");
        assertThat(Files.readAllLines(source))
                .filteredOn(line -> !line.matches("\\s*((package |import |//|/\\*).*)?"))
                .hasSizeBetween(1, 65);
    }

    @Nested
    class OnTheEmbeddedServer extends Behaviour {
        @RegisterExtension
        static final KubernetesExtension kubernetes =
                KubernetesExtension.embedded().crdsFromResource(CRD);

        OnTheEmbeddedServer() {
            super(kubernetes);
        }
    }

    @Nested
    class OnARealServer extends Behaviour {
        @RegisterExtension
        static final KubernetesExtension kubernetes = KubernetesExtension.real().crdsFromResource(CRD);

        OnARealServer() {
            super(kubernetes);
        }
    }

    @Timeout(300)
    abstract static class Behaviour {
        private final KubernetesExtension cluster;
        private final List<String> writes = new CopyOnWriteArrayList<>();
        /** Every version of every object that has entered one of the operator's caches. */
        private final List<String> cached = new CopyOnWriteArrayList<>();

        private KubernetesClient operator;
        private Manager manager;
        private FakeMetrics metrics;
        private ResourceClient<Database> databases;
        private ResourceClient<Secret> secrets;
        private ResourceClient<Service> services;
        private ResourceClient<StatefulSet> statefulSets;
        private ResourceClient<PodDisruptionBudget> budgets;

        Behaviour(KubernetesExtension cluster) {
            this.cluster = cluster;
        }

        @BeforeEach
        void connect() {
            databases = client(Database.class);
            secrets = client(Secret.class);
            services = client(Service.class);
            statefulSets = client(StatefulSet.class);
            budgets = client(PodDisruptionBudget.class);
            var user = cluster.cluster()
                    .userWith(
                            rule("controller.example.com", "databases", "list", "watch"),
                            rule("controller.example.com", "databases/status", "update"),
                            rule("", "secrets", "list", "watch", "create"),
                            rule("", "services", "list", "watch", "create", "patch"),
                            rule("apps", "statefulsets", "list", "watch", "create", "patch"),
                            rule("policy", "poddisruptionbudgets", "list", "watch", "create", "patch", "delete"));
            Interceptor recorder = new Interceptor() {
                @Override
                public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
                    if (!request.method().equals("GET")) {
                        writes.add(request.method() + " " + request.uri().getPath());
                    }
                }
            };
            operator = new KubernetesClientBuilder()
                    .withConfig(user.config())
                    .withHttpClientBuilderConsumer(http -> http.addOrReplaceInterceptor("recorder", recorder))
                    .build();
        }

        @AfterEach
        void disconnect() {
            if (manager != null) {
                manager.close();
            }
            operator.close();
        }

        @Test
        void takesADatabaseThroughItsLife() {
            start();
            databases.create(database(new Database.Spec("16", 3, null)));
            awaitReady("False Starting 0 of 3 are ready");
            Map<String, String> password = secrets.get("db").getData();
            assertThat(budgets.find("db")).isPresent();
            assertThat(writes).as("one for each child, and the status").hasSize(5);

            statefulSets.patchStatus("db", Patch.merge(Map.of("status", Map.of("replicas", 3, "readyReplicas", 3))));
            awaitReady("True Available 3 of 3 are ready");

            var spec = statefulSets.get("db").getSpec();
            statefulSets.patch("db", Patch.json("""
                    [{"op": "remove", "path": "/spec/template/spec/containers/0/resources"}]"""));
            services.patch("db", Patch.json("""
                    [{"op": "replace", "path": "/spec/ports/0/port", "value": 1}]"""));
            budgets.patch("db", Patch.merge("""
                    {"spec": {"maxUnavailable": 2}}"""));
            eventually(() -> {
                assertThat(statefulSets.get("db").getSpec()).isEqualTo(spec);
                assertThat(services.get("db").getSpec().getPorts())
                        .extracting("port")
                        .containsExactly(5432);
                assertThat(budgets.get("db").getSpec().getMaxUnavailable().getIntVal())
                        .isOne();
            });

            databases.patch("db", Patch.merge(Map.of("spec", Map.of("version", "17", "replicas", 1))));
            awaitReady("True Available 3 of 1 are ready");
            assertThat(budgets.find("db")).isEmpty();
            assertThat(statefulSets.get("db").getSpec().getTemplate().getSpec().getContainers())
                    .extracting("image")
                    .containsExactly("postgres:17");

            manager.close();
            writes.clear();
            start();
            eventually(() -> assertThat(
                            metrics.count("controller_runtime_reconcile_total{controller=database, result=success}"))
                    .isPositive());
            assertThat(writes).isEmpty();
            assertThat(secrets.get("db").getData()).isEqualTo(password);
        }

        @Test
        void followsAUsersSecretAndNeverCachesItsData() {
            start();
            databases.create(database(new Database.Spec("16", 1, "tls")));
            awaitReady("False Failed there is no Secret tls");

            awaitTls(secrets.create(new SecretBuilder()
                    .withNewMetadata()
                    .withName("tls")
                    .addToAnnotations("kubectl.kubernetes.io/last-applied-configuration", "{\"data\": \"PRIVATE0\"}")
                    .endMetadata()
                    .addToData("tls.key", "PRIVATE0")
                    .build()));
            awaitTls(secrets.patch("tls", Patch.merge(Map.of("data", Map.of("tls.key", "PRIVATE1")))));

            String password = secrets.get("db").getData().get("POSTGRES_PASSWORD");
            assertThat(cached)
                    .anyMatch(json -> json.contains("\"name\":\"tls\""))
                    .anyMatch(json -> json.contains(password))
                    .noneMatch(json -> json.contains("PRIVATE"));
        }

        @Test
        void leavesAUsersServiceAloneAndSaysSo() {
            Database database = database(new Database.Spec("16", 1, null));
            Service theirs = DatabaseChildren.service(database);
            theirs.getMetadata().setLabels(Map.of());
            theirs = services.create(theirs);
            start();
            databases.create(database);
            awaitReady("False Failed Service db exists and is not controlled by this Database");
            assertThat(services.get("db")).isEqualTo(theirs);

            services.delete("db");
            awaitReady("False Starting 0 of 1 are ready");
        }

        private void start() {
            metrics = new FakeMetrics();
            ManagerOptions options = ManagerOptions.defaults()
                    .namespaces(cluster.namespace())
                    .metrics(metrics)
                    .informers(informers -> informers.transform(object -> {
                        cached.add(operator.getKubernetesSerialization().asJson(object));
                        return object;
                    }));
            manager = Manager.create("database-operator", operator, options);
            var unused = new DatabaseReconciler(manager);
            manager.start();
        }

        private void awaitReady(String expected) {
            eventually(() -> assertThat(databases.get("db").getStatus().conditions())
                    .extracting(ready -> String.join(" ", ready.getStatus(), ready.getReason(), ready.getMessage()))
                    .containsExactly(expected));
        }

        private void awaitTls(Secret secret) {
            eventually(() -> assertThat(statefulSets
                            .get("db")
                            .getSpec()
                            .getTemplate()
                            .getMetadata()
                            .getAnnotations())
                    .containsEntry("tls-version", secret.getMetadata().getResourceVersion()));
        }

        private <T extends HasMetadata> ResourceClient<T> client(Class<T> kind) {
            return ApiClient.create(cluster.client()).resource(ResourceType.of(kind), cluster.namespace());
        }

        private static Database database(Database.Spec spec) {
            Database database = new Database();
            database.setMetadata(new ObjectMetaBuilder().withName("db").build());
            database.setSpec(spec);
            return database;
        }

        private static PolicyRule rule(String group, String resource, String... verbs) {
            return new PolicyRuleBuilder()
                    .withApiGroups(group)
                    .withResources(resource)
                    .withVerbs(verbs)
                    .build();
        }

        private static void eventually(ThrowingRunnable assertion) {
            await().pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(20))
                    .atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .untilAsserted(assertion);
        }
    }
}
