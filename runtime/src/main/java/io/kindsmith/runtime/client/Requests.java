package io.kindsmith.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListMeta;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PartialObjectMetadata;
import io.fabric8.kubernetes.api.model.autoscaling.v1.Scale;
import io.fabric8.kubernetes.api.model.autoscaling.v1.ScaleSpec;
import io.kindsmith.runtime.client.internal.Answer;
import io.kindsmith.runtime.client.internal.Write;
import io.kindsmith.runtime.client.internal.WriteScope;
import io.kindsmith.runtime.internal.json.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/** Makes each verb's request for one kind and namespace. */
final class Requests<T extends HasMetadata> {
    private static final String JSON = "application/json";

    private final ApiClient api;
    private final ResourceType<T> type;
    private final String namespace;

    Requests(ApiClient api, ResourceType<T> type, String namespace) {
        this.api = api;
        this.type = type;
        this.namespace = type.namespaced() ? Objects.requireNonNull(namespace, "namespace") : "";
        if (!this.namespace.isEmpty()) {
            Url.checkSegment("namespace", namespace);
        }
    }

    ResourceType<T> type() {
        return type;
    }

    String namespace() {
        return namespace;
    }

    T get(String name, GetOptions options) {
        return decode(JsonText.of(api.transport().exchange("GET", options.addTo(named(name)), null)));
    }

    ResourceList<T> list(ListOptions options) {
        List<T> items = new ArrayList<>();
        return new ResourceList<>(items, listEach(options, items::add));
    }

    ListMeta listEach(ListOptions options, Consumer<? super T> action) {
        Url url = options.addTo(Url.of(type, namespace));
        try (InputStream body = api.transport().openList(url, options.idleTimeout())) {
            return new ListReader<>(api.codec(), this::decode, action, options.onDecodeFailure()).read(body);
        } catch (IOException e) {
            throw api.transport().failure("GET", url, e);
        }
    }

    Watch<T> watch(WatchOptions options) {
        EventDecoder<T> decoder = new EventDecoder<>(api.codec(), type);
        Url url = options.addTo(Url.of(type, namespace));
        return new Watch<>(api.transport().openWatch(url, options.openTimeout()), decoder, api.clock());
    }

    T create(T object, WriteOptions options) {
        refuseMetadataOnly(object);
        ObjectMeta metadata = object.getMetadata();
        if (metadata != null
                && metadata.getName() != null
                && !metadata.getName().isEmpty()) {
            Url.checkSegment("name", metadata.getName());
        }
        Url url = options.addTo(collectionOf(object));
        return write("POST", url, body(JSON, object), options.isDryRun());
    }

    T update(T object, String subresource, WriteOptions options) {
        refuseMetadataOnly(object);
        Url url = options.addTo(urlOf(object).subresource(subresource));
        return write("PUT", url, body(JSON, object), options.isDryRun());
    }

    T apply(T object, String subresource, ApplyOptions options) {
        refuseMetadataOnly(object);
        Url url = options.addTo(urlOf(object).subresource(subresource));
        T intent = object;
        ObjectMeta metadata = object.getMetadata();
        if (metadata.getManagedFields() != null && !metadata.getManagedFields().isEmpty()) {
            if (subresource.isEmpty()) {
                throw new IllegalArgumentException("Cannot apply " + type.kind() + " " + ObjectKey.of(object)
                        + " as it was read from the server, which would claim every field of it. Apply a new object"
                        + " with only the name and the fields that you manage, or use update or patch");
            }
            // The server ignores the spec here, but some kinds let a status write claim labels and annotations.
            intent = type.copy(object);
            intent.setMetadata(new ObjectMetaBuilder()
                    .withName(metadata.getName())
                    .withNamespace(metadata.getNamespace())
                    .withUid(metadata.getUid())
                    .withResourceVersion(metadata.getResourceVersion())
                    .build());
        }
        return write("PATCH", url, body(ApplyBody.CONTENT_TYPE, intent), options.isDryRun());
    }

    private void refuseMetadataOnly(HasMetadata object) {
        if (object instanceof PartialObjectMetadata) {
            throw new IllegalArgumentException("Cannot write the metadata of a " + type.kind()
                    + " as if it were the whole object, which would lose the rest. Use patch, or get the whole object");
        }
    }

    T patch(String name, String subresource, Patch patch, WriteOptions options) {
        Url url = options.addTo(named(name).subresource(subresource));
        return write("PATCH", url, patch.toBody(api.codec()), options.isDryRun());
    }

    void delete(String name, DeleteOptions options) {
        Url url = named(name);
        Transport.Body body = json(options.toBody());
        delete(url, body, options, () -> api.transport().exchange("DELETE", url, body));
    }

    void deleteCollection(ListOptions selection, DeleteOptions options) {
        Url url = selection.addTo(collection());
        Transport.Body body = json(options.toBody());
        // The server answers only once it has deleted them all, which takes far longer than a call on one object.
        delete(url, body, options, () -> api.transport().deleteCollection(url, body, selection.idleTimeout()));
    }

    Scale getScale(String name) {
        byte[] json = api.transport().exchange("GET", named(name).scale(), null);
        return withReplicas(api.codec().decode(json, Scale.class));
    }

    Scale updateScale(Scale scale, WriteOptions options) {
        Url url = options.addTo(urlOf(scale).scale());
        return writeScale("PUT", url, json(scale), options.isDryRun());
    }

    Scale patchScale(String name, Patch patch, WriteOptions options) {
        Url url = options.addTo(named(name).scale());
        return writeScale("PATCH", url, patch.toBody(api.codec()), options.isDryRun());
    }

    /** The server leaves out a zero. */
    private static Scale withReplicas(Scale scale) {
        scale.setSpec(Objects.requireNonNullElseGet(scale.getSpec(), ScaleSpec::new));
        scale.getSpec().setReplicas(Objects.requireNonNullElse(scale.getSpec().getReplicas(), 0));
        return scale;
    }

    private T decode(JsonText object) {
        return api.codec().decodeObject(object, type, null);
    }

    private T write(String method, Url url, Transport.Body body, boolean dryRun) {
        return send(method, url, body, dryRun, this::decode).as(type.javaType());
    }

    private Scale writeScale(String method, Url url, Transport.Body body, boolean dryRun) {
        Answer answer = send(method, url, body, dryRun, text -> api.codec().decode(text, Scale.class, null));
        return withReplicas(answer.as(Scale.class));
    }

    /** Every write goes through the scope, so that a controller can follow those of its reconciler. */
    private Answer send(
            String method, Url url, Transport.Body body, boolean dryRun, Function<JsonText, HasMetadata> decoder) {
        return WriteScope.send(
                () -> describe(method, url, body, dryRun),
                () -> answer(api.transport().exchange(method, url, body), decoder));
    }

    /** The write has happened even if its answer does not fit, so the scope hears of it before the caller fails. */
    private static Answer answer(byte[] json, Function<JsonText, HasMetadata> decoder) {
        try {
            return Answer.of(decoder.apply(JsonText.of(json)));
        } catch (DecodeException e) {
            return new Answer(e.metadata(), null, e);
        }
    }

    private void delete(Url url, Transport.Body body, DeleteOptions options, Runnable exchange) {
        WriteScope.send(() -> describe("DELETE", url, body, options.isDryRun()), () -> {
            exchange.run();
            return Answer.empty();
        });
    }

    private Write describe(String method, Url url, Transport.Body body, boolean dryRun) {
        // The path is api/VERSION or apis/GROUP/VERSION, then [namespaces/NAMESPACE/]PLURAL[/NAME[/SUBRESOURCE]].
        String[] path = url.path().split("/", -1);
        int plural = (type.group().isEmpty() ? 2 : 3) + (type.namespaced() ? 2 : 0);
        return new Write(
                api.kubernetesClient().getMasterUrl().toString(),
                type.group(),
                type.plural(),
                type.namespaced() ? segment(path, plural - 1) : "",
                segment(path, plural + 1),
                segment(path, plural + 2),
                method,
                body.text(),
                dryRun);
    }

    private static String segment(String[] path, int index) {
        return index < path.length ? URLDecoder.decode(path[index], UTF_8) : "";
    }

    private Transport.Body body(String contentType, T object) {
        return new Transport.Body(contentType, api.codec().encode(object, type));
    }

    private Transport.Body json(Object value) {
        return new Transport.Body(JSON, api.codec().encode(value));
    }

    private Url named(String name) {
        return collection().segment("name", name);
    }

    private Url collection() {
        if (type.namespaced() && namespace.isEmpty()) {
            throw new IllegalStateException("This call needs a namespace: ask for the " + type.plural() + " in one");
        }
        return Url.of(type, namespace);
    }

    private Url urlOf(HasMetadata object) {
        return collectionOf(object).segment("name", ObjectKey.of(object).name());
    }

    /** A client for all namespaces writes an object to its own. */
    private Url collectionOf(HasMetadata object) {
        ObjectMeta metadata = object.getMetadata();
        String own = metadata == null ? "" : Objects.requireNonNullElse(metadata.getNamespace(), "");
        return type.namespaced() && namespace.isEmpty() && !own.isEmpty() ? Url.of(type, own) : collection();
    }
}
