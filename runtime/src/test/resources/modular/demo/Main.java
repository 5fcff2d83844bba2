package demo;

import demo.closed.Memo;
import demo.exported.Values;
import demo.opened.Note;
import io.fabric8.kubernetes.api.model.NodeSelector;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.cache.InformerOptions;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.internal.json.JsonTrees;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** Takes a server's address and a namespace, and prints what each step gives. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Config config = Config.empty();
        config.setMasterUrl(args[0]);
        try (KubernetesClient kubernetes = new KubernetesClientBuilder().withConfig(config).build()) {
            ApiClient client = ApiClient.create(kubernetes);
            InformerOptions options = InformerOptions.defaults().namespaces(args[1]);
            ResourceType<Note> notes = type(Note.class);
            ResourceType<Memo> memos = type(Memo.class);

            step("create opened", () -> client.resource(notes, args[1]).create(named(new Note())).getMetadata().getName());
            step("list opened", () -> {
                try (InformerFactory informers = InformerFactory.create(client, options)) {
                    Informer<Note> informer = informers.informer(notes);
                    informers.start();
                    informers.waitForCacheSync(Duration.ofMinutes(1));
                    return informer.hasSynced() + " " + informer.list().stream()
                            .anyMatch(note -> note.getMetadata().getName().equals("a"));
                }
            });
            step("create closed", () -> client.resource(memos, args[1]).create(named(new Memo())));
            step("list closed", () -> {
                CompletableFuture<Throwable> failure = new CompletableFuture<>();
                try (InformerFactory informers = InformerFactory.create(client, options.errorHandler(failure::complete))) {
                    Informer<Memo> informer = informers.informer(memos);
                    informers.start();
                    return failure.get().getMessage() + " synced=" + informer.hasSynced();
                }
            });
            step("public members", () -> JsonTrees.write(new Values.Plain("a")));
            step("hidden method", () -> JsonTrees.write(Values.Shy.ONE));

            Note note = new Note();
            note.tone = Note.Tone.LOUD;
            note.nodes = new NodeSelector();
            step("fabric8 writes", () -> kubernetes.getKubernetesSerialization().asJson(note));
            step("fabric8 reads", () -> kubernetes.getKubernetesSerialization().unmarshal("{}", Note.class).getClass());
        }
        System.exit(0);
    }

    private static <T extends Note> ResourceType<T> type(Class<T> type) {
        return ResourceType.builder(type).apiVersion("v1").kind("ConfigMap").plural("configmaps").copier(same -> same).build();
    }

    private static <T extends Note> T named(T note) {
        note.setMetadata(new ObjectMeta());
        note.getMetadata().setName("a");
        return note;
    }

    private static void step(String name, Callable<Object> step) {
        try {
            System.out.println(name + ": " + step.call());
        } catch (Exception e) {
            System.out.println(name + ": " + e);
        }
    }
}
