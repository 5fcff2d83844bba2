package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.kindsmith.maven.Tree;
import io.kindsmith.runtime.manager.Manager;
import io.kindsmith.testkit.KubernetesExtension;
import io.kindsmith.webhook.Webhooks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A project that starts from CRDs, and grows by kinds, versions, webhooks and its user's edits. It is built once. */
class ScaffoldGrownIT {
    private static final String SOURCES = "src/main/java/org/acme/odd/";

    private static Project project;
    private static String refusal;
    private static Scaffolded built;

    @BeforeAll
    static void grow() throws IOException {
        Project parent = Project.empty("scaffold-grown");
        String log = Scaffolded.scaffold(
                parent,
                "-Dcrd=" + Scaffolded.OVEN.resolveSibling("several.yaml"),
                "-DartifactId=1.0",
                "-Dpackage=org.acme.odd",
                "-Dwebhooks=validating");
        project = new Project(parent.path("1.0"));
        Scaffolded.add(project, "-Dcrd=" + Scaffolded.OVEN, "-Dwebhooks=defaulting");
        Scaffolded.add(project, "-Dkind=Oven", "-DapiVersion=v1beta1");
        addCheese();
        addByOtherSettings();
        built = Scaffolded.build(project, log);
    }

    /** Cheese gets two further versions. In v1beta1 the user renames its field. */
    private static void addCheese() throws IOException {
        Scaffolded.add(project, "-Dgroup=shop.example.com", "-Dkind=Cheese");
        project.mvn("kindsmith:scaffold", "-Dkind=Cheese", "-DapiVersion=v1beta1", "-Dwebhooks=defaulting,validating")
                .succeeded();
        String spec = SOURCES + "apis/shop/v1beta1/CheeseSpec.java";
        project.edit(spec, "message", "newName");
        project.edit(spec, "Message", "NewName");
        String conversion = SOURCES + "CheeseConversion.java";
        project.edit(conversion, "// For a renamed field: ", "");
        project.edit(conversion, "// And back: ", "");
        project.edit(conversion, "OldName", "Message");
        Scaffolded.add(project, "-Dkind=Cheese", "-DapiVersion=v1");
    }

    /** The CRDs move to another folder, beside one that is excluded and one that another project installs. */
    private static void addByOtherSettings() throws IOException {
        Files.move(project.path("src/main/crds"), project.path("crds"));
        project.write("crds/rival.yaml", Crd.yaml("tools.example.org", "Rival"));
        project.write("crds/unwanted.yaml", Crd.yaml("tools.example.net", "Unwanted"));
        project.write("gizmo.yaml", Crd.yaml("tools.example.com", "Gizmo"));
        project.edit("pom.xml", "<builtIns>", """
                <crdSources><crdSource><directory>crds</directory></crdSource></crdSources>
                <excludeKinds><kind>tools.example.net/*/*</kind></excludeKinds>
                <builtIns>""");
        refusal = project.mvn("kindsmith:scaffold", "-Dcrd=gizmo.yaml").failed();
        project.delete("crds/rival.yaml");
        Scaffolded.scaffold(project, "-Dcrd=gizmo.yaml");

        project.write("crds/foreign.yaml", Crd.yaml("vendor.example.com", "Foreign"));
        project.edit(
                "deploy/kustomization.yaml",
                "resources:\n",
                "resources:\n  # - crds/foreigns.vendor.example.com-v1.yml\n");
    }

    @Test
    void itBuildsWithNoWarningAndPassesItsTests() throws IOException {
        assertThat(built.scaffoldLog()).contains("sets no Ready condition", "has further rules for spec");
        assertThat(built.build().succeeded())
                .contains("Tests run: 31, Failures: 0, Errors: 0, Skipped: 0")
                .doesNotContain("[WARNING]", "--- jib");
    }

    @Test
    void theBuildAddsTheVersionsToTheirCrdAndLeavesTheOthersAsTheyWere() throws IOException {
        built.build().succeeded();
        Map<String, String> crds = Tree.contents(project.path("deploy/crds"));

        assertThat(crds.remove("cheeses.shop.example.com-v1.yml")).contains("name: \"v1beta1\"", "name: \"v1\"");
        assertThat(crds.remove("foreigns.vendor.example.com-v1.yml")).isNotNull();
        assertThat(crds).hasSize(4);
        assertThat(built.crdsBeforeBuild()).containsAllEntriesOf(crds);
    }

    @Test
    void aNewCrdIsNamedByTheProjectsSettingsAndGoesWhereItsCrdSourcesRead() {
        assertThat(refusal)
                .contains("found 1 problem", "[GroupWouldBeRenamed] beside the new group, tools.example.org");
        assertThat(project.path("crds/gizmos.tools.example.com.yaml")).exists();
    }

    /** The deploy folder on a real API server. The test stands in for cert-manager, the kubelet and the Service. */
    @Nested
    class Deployed {
        private static final String HOME = "1-0-system";
        private static final String SERVICE = "webhook-1-0";
        private static final ConditionFactory WAIT = Awaitility.await().atMost(Duration.ofMinutes(3));

        @RegisterExtension
        static KubernetesExtension kubernetes =
                KubernetesExtension.real().crds(Path.of("src/test/resources/cert-manager.yaml"));

        private static Kubectl kubectl;
        private static PodTemplateSpec pod;

        @BeforeAll
        static void deploy() throws Exception {
            built.build().succeeded();
            kubectl = new Kubectl(kubernetes, project);
            kubectl.deploy();
            pod = kubernetes
                    .client()
                    .apps()
                    .deployments()
                    .inNamespace(HOME)
                    .withName("1-0")
                    .require()
                    .getSpec()
                    .getTemplate();
        }

        @Test
        void theServiceAndTheCertificateLeadToWhereTheProgramListensAndLooks() {
            Service service = kubernetes
                    .client()
                    .services()
                    .inNamespace(HOME)
                    .withName(SERVICE)
                    .require();
            GenericKubernetesResource certificate = certManager("Certificate", SERVICE);
            Container container = pod.getSpec().getContainers().get(0);
            Volume secret = pod.getSpec().getVolumes().stream()
                    .filter(volume -> volume.getSecret() != null)
                    .findFirst()
                    .orElseThrow();
            Map.Entry<Integer, Path> portAndFolder = defaultsOfTheFlags();

            assertThat(service.getSpec().getSelector())
                    .isEqualTo(pod.getMetadata().getLabels());
            assertThat(service.getSpec().getPorts().get(0).getPort()).isEqualTo(443);
            assertThat(container.getPorts())
                    .filteredOn(port -> port.getName()
                            .equals(service.getSpec()
                                    .getPorts()
                                    .get(0)
                                    .getTargetPort()
                                    .getStrVal()))
                    .singleElement()
                    .matches(port -> port.getContainerPort().equals(portAndFolder.getKey()));
            assertThat(container.getVolumeMounts())
                    .filteredOn(mount -> mount.getName().equals(secret.getName()))
                    .singleElement()
                    .matches(mount ->
                            mount.getMountPath().equals(portAndFolder.getValue().toString()));
            assertThat(container.getLifecycle().getPreStop().getExec().getCommand())
                    .startsWith("sleep");
            assertThat(certificate.<String>get("spec", "secretName"))
                    .isEqualTo(secret.getSecret().getSecretName());
            assertThat(certificate.<List<String>>get("spec", "dnsNames")).contains(SERVICE + "." + HOME + ".svc");
            assertThat(certManager("Issuer", certificate.get("spec", "issuerRef", "name")))
                    .isNotNull();
        }

        @Test
        void theJarConvertsDefaultsAndValidatesAtThePathsInTheManifests() throws Exception {
            int port = Replica.freePort();
            List<HasMetadata> onLoopback = webhooksAt(port);
            assertThat(onLoopback).hasSize(7);
            AtomicReference<Path> certificates = new AtomicReference<>();
            kubernetes.installWebhooks(folder -> {
                certificates.set(folder);
                return onLoopback;
            });
            List<String> flags = List.of(
                    "--webhook-host=127.0.0.1", "--webhook-port=" + port, "--webhook-cert-dir=" + certificates.get());
            Path kubeconfig = kubectl.kubeconfigOf(
                    kubernetes.cluster().serviceAccount(HOME, pod.getSpec().getServiceAccountName()), HOME);

            try (Replica replica = Replica.start(project.path("target/1.0.jar"), kubeconfig, flags)) {
                WAIT.until(() -> replica.get("/readyz").isPresent());
                assertThat(kubectl.run("apply", "--dry-run=server", "-f", "examples"))
                        .contains("oven.kitchen.example.com/example created");

                GenericKubernetesResource created = cheese("v1beta1", Map.of()).create();

                assertThat(created.getMetadata().getLabels()).containsEntry("app.kubernetes.io/part-of", "1-0");
                assertThat(cheese("v1", Map.of()).require().<String>get("spec", "message"))
                        .isEqualTo("ripe");
                WAIT.until(() -> cheese("v1beta1", Map.of()).require().get("status", "conditions", 0) != null);
                assertThat(kubernetes
                                .client()
                                .configMaps()
                                .withName("brie-cheese")
                                .require()
                                .getData())
                        .isEqualTo(Map.of("message", "ripe"));
                cheese("v1beta1", Map.of()).delete();
                WAIT.until(() -> cheese("v1beta1", Map.of()).get() == null);
                assertThatThrownBy(cheese("v1beta1", Map.of("shop.example.com/reserved", "x"))::create)
                        .hasMessageContaining("is for the controller to set");
                assertThat(replica.stop()).isZero();
                assertThat(replica.log()).doesNotContain("ERROR", "forbidden");
            }
        }

        private static Map.Entry<Integer, Path> defaultsOfTheFlags() {
            try (Manager manager = Manager.create("defaults", kubernetes.client())) {
                return Map.entry(manager.flag(Webhooks.PORT), manager.flag(Webhooks.CERT_DIR));
            }
        }

        /** Returns the manifests that name the Service, with a URL on loopback in its place. */
        private static List<HasMetadata> webhooksAt(int port) throws Exception {
            String service = "service:\\n(\\s+)name: " + SERVICE + "\\n\\1namespace: " + HOME + "\\n\\1path: ";
            List<HasMetadata> found = new ArrayList<>();
            for (String document : kubectl.run("kustomize", "deploy").split("\n---\n", -1)) {
                if (document.contains("clientConfig:")) {
                    assertThat(document).contains("cert-manager.io/inject-ca-from: " + HOME + "/" + SERVICE + "\n");
                    found.add(kubernetes
                            .client()
                            .getKubernetesSerialization()
                            .unmarshal(document.replaceAll(service, "url: https://127.0.0.1:" + port)));
                }
            }
            return found;
        }

        private static GenericKubernetesResource certManager(String kind, String name) {
            return kubernetes
                    .client()
                    .genericKubernetesResources("cert-manager.io/v1", kind)
                    .inNamespace(HOME)
                    .withName(name)
                    .get();
        }

        private static Resource<GenericKubernetesResource> cheese(String version, Map<String, String> labels) {
            return kubernetes
                    .client()
                    .resource(new GenericKubernetesResourceBuilder()
                            .withApiVersion("shop.example.com/" + version)
                            .withKind("Cheese")
                            .withNewMetadata()
                            .withNamespace(kubernetes.namespace())
                            .withName("brie")
                            .withLabels(labels)
                            .endMetadata()
                            .addToAdditionalProperties("spec", Map.of("newName", "ripe"))
                            .build());
        }
    }
}
