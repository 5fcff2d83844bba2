package io.kindsmith.webhook;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import io.kindsmith.webhook.internal.tree.Binding;
import io.kindsmith.webhook.internal.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One request to a {@link Defaulter} or {@link Validator}, and the warnings and refusals that it collects. It is for
 * the handler's own thread, until the handler returns.
 *
 * @param <T> the class of the kind's objects
 */
public final class Admission<T extends HasMetadata> {

    /** The field is empty if the request is refused as a whole. */
    record Refusal(String field, String reason) {}

    private final Map<String, Object> request;
    private final Operation operation;
    private final Binding<T> binding;
    private final List<String> warnings = new ArrayList<>();
    private final List<Refusal> refusals = new ArrayList<>();
    private @Nullable T oldObject;

    Admission(Map<String, Object> request, Operation operation, Binding<T> binding) {
        this.request = request;
        this.operation = operation;
        this.binding = binding;
    }

    /** Returns what the request does. */
    public Operation operation() {
        return operation;
    }

    /** Returns the stored object, for an update or a delete. */
    public Optional<T> oldObject() {
        // Read only when asked for, so that an update can repair an object that does not fit its class.
        if (oldObject == null && request.get("oldObject") instanceof Map<?, ?> tree) {
            oldObject = binding.read(tree);
        }
        return Optional.ofNullable(oldObject);
    }

    /** Returns who sent the request. */
    public UserInfo user() {
        return new Binding<>(binding.codec(), UserInfo.class).read(Trees.fields(request.get("userInfo")));
    }

    /** Returns whether nothing will be stored, in which case the handler must change nothing elsewhere either. */
    public boolean dryRun() {
        return request.get("dryRun") instanceof Boolean dryRun && dryRun;
    }

    /** Returns the request's namespace, which is empty for a cluster-scoped kind. */
    public String namespace() {
        return Trees.text(request, "namespace");
    }

    /** Returns the object's name, which is empty while the server has yet to generate it. */
    public String name() {
        return Trees.text(request, "name");
    }

    /** Returns {@code status} for a write of the status, and else an empty string. */
    public String subresource() {
        return Trees.text(request, "subResource");
    }

    /** Shows the user a warning, whether the request is refused or not. */
    public void warn(String text) {
        // The server drops a warning with a control character in it.
        warnings.add(text.replaceAll("\\p{Cc}+", " "));
    }

    /** Refuses the request as forbidden. The handler carries on, so that the user sees every reason at once. */
    public void refuse(String message) {
        refuse("", message);
    }

    /**
     * Refuses the object as invalid. The handler carries on.
     *
     * @param field the path of the field at fault, such as {@code spec.ports[0].name}
     */
    public void refuse(String field, String message) {
        refusals.add(new Refusal(requireNonNull(field, "field"), requireNonNull(message, "message")));
    }

    List<String> warnings() {
        return warnings;
    }

    List<Refusal> refusals() {
        return refusals;
    }
}
