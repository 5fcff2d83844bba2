package io.kindsmith.example;

import static io.kindsmith.example.Fixtures.appService;
import static io.kindsmith.example.Fixtures.eventually;

import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.controller.OwnerReferences;
import io.kindsmith.runtime.manager.Manager;
import io.kindsmith.testkit.Crds;
import io.kindsmith.testkit.EmbeddedServer;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the real controller against the embedded API server, and tells what it sees. Every figure is read back. */
public final class Demo {
    private static final Path GENERATED = Path.of("target/generated-sources/kindsmith");

    private Demo() {}

    public static void main(String[] args) throws IOException {
        run(System.out);
    }

    static void run(PrintStream out) throws IOException {
        listGenerated(out);
        try (EmbeddedServer server = EmbeddedServer.start();
                Manager manager = Manager.create("appservice-controller", server.client())) {
            server.installCrds(List.of(Crds.fromClass(AppService.class)));
            Main.setUp(manager);
            manager.start();
            out.println("\nThe controller is running against an embedded API server. No cluster is involved.\n");
            tell(out, Clientset.create(server.client()));
        }
        out.println("\nRead the controller in example-appservice/src/main/java/io/kindsmith/example.");
    }

    private static void tell(PrintStream out, Clientset clientset) {
        var apps = clientset.appcontrollerV1alpha1().appServices("default");
        var deployments = clientset.appsV1().deployments("default");

        AppService app = apps.create(appService("shop", new AppService.Spec("web", 1, null)));
        say(
                out,
                "demo",
                "created AppService shop with replicas: " + app.getSpec().replicas());
        Deployment made = eventually().until(() -> deployments.get("web"), found -> true);
        OwnerReference owner = OwnerReferences.controllerOf(made).orElseThrow();
        int before = made.getSpec().getReplicas();
        say(
                out,
                "controller",
                "made Deployment web with replicas: " + before + ", owned by " + owner.getKind() + " "
                        + owner.getName());

        app = apps.patch("shop", Patch.merge(Map.of("spec", Map.of("replicas", 2))));
        say(out, "demo", "changed the AppService to replicas: " + app.getSpec().replicas());
        int after = eventually().until(() -> deployments.get("web").getSpec().getReplicas(), n -> n != before);
        say(out, "controller", "scaled Deployment web " + before + " -> " + after);

        var running = Map.of("replicas", after, "readyReplicas", after, "availableReplicas", after);
        deployments.patchStatus("web", Patch.merge(Map.of("status", running)));
        say(out, "demo", "plays the kubelet's part, as no Pods run here: marked " + after + " replicas available");
        int available = eventually().until(() -> apps.get("shop").getStatus().availableReplicas(), n -> n > 0);
        say(out, "controller", "reported status.availableReplicas: " + available);

        apps.delete("shop");
        say(out, "demo", "deleted AppService shop");
        eventually().until(() -> deployments.find("web").isEmpty());
        say(out, "API server", "garbage-collected Deployment web");
    }

    private static void listGenerated(PrintStream out) throws IOException {
        out.println("Kindsmith generated these classes in example-appservice/" + GENERATED + ":\n");
        try (Stream<Path> files = Files.walk(GENERATED)) {
            files.filter(file -> file.toString().endsWith(".java"))
                    .sorted()
                    .collect(Collectors.groupingBy(
                            file -> GENERATED
                                    .relativize(file.getParent())
                                    .toString()
                                    .replaceAll("[/\\\\]", "."),
                            TreeMap::new,
                            Collectors.mapping(
                                    file -> file.getFileName().toString().replace(".java", ""),
                                    Collectors.joining(", "))))
                    .forEach((javaPackage, classes) -> out.println("  " + javaPackage + "\n      " + classes));
        }
    }

    private static void say(PrintStream out, String who, String what) {
        out.printf("  %-11s %s%n", who, what);
    }
}
