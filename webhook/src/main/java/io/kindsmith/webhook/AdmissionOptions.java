package io.kindsmith.webhook;

import io.fabric8.kubernetes.api.model.LabelSelector;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.internal.OptionValues;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which requests the API server sends to a webhook, and how. They go into {@link Webhooks#manifests}, so the
 * configuration in the cluster must say the same. Immutable: each method returns a changed copy.
 */
public final class AdmissionOptions {
    private static final AdmissionOptions DEFAULTS = new AdmissionOptions(new Values());

    static final class Values extends OptionValues<Values> {
        Set<Operation> operations = Set.of(Operation.CREATE, Operation.UPDATE);
        boolean includeStatus;
        boolean ignoreFailures;
        int timeoutSeconds = 10;

        @Nullable
        LabelSelector namespaceSelector;

        @Nullable
        LabelSelector objectSelector;
    }

    final Values values;

    private AdmissionOptions(Values values) {
        this.values = values;
    }

    /** Returns the defaults: every create and update, refused if the webhook does not answer in ten seconds. */
    public static AdmissionOptions defaults() {
        return DEFAULTS;
    }

    /** Sets all the operations that the handler is called for. */
    public AdmissionOptions operations(Operation first, Operation... more) {
        Set<Operation> operations = Set.copyOf(EnumSet.of(first, more));
        return new AdmissionOptions(values.with(it -> it.operations = operations));
    }

    /** Sets whether writes of the status subresource count as updates. */
    public AdmissionOptions includeStatus(boolean includeStatus) {
        return new AdmissionOptions(values.with(it -> it.includeStatus = includeStatus));
    }

    /** Sets whether a request goes ahead when the webhook cannot be reached: {@code failurePolicy: Ignore}. */
    public AdmissionOptions ignoreFailures(boolean ignoreFailures) {
        return new AdmissionOptions(values.with(it -> it.ignoreFailures = ignoreFailures));
    }

    /** Sets how long the API server waits for an answer: whole seconds, from 1 to 30. */
    public AdmissionOptions timeout(Duration timeout) {
        long seconds = timeout.toSeconds();
        if (seconds < 1 || seconds > 30 || timeout.toNanosPart() != 0) {
            throw new IllegalArgumentException("timeout must be whole seconds from 1 to 30, but is " + timeout);
        }
        return new AdmissionOptions(values.with(it -> it.timeoutSeconds = (int) seconds));
    }

    /** Limits the webhook to the namespaces with these labels. */
    public AdmissionOptions namespaceSelector(Selector selector) {
        return new AdmissionOptions(values.with(it -> it.namespaceSelector = selector.toLabelSelector()));
    }

    /** Limits the webhook to the objects that have these labels, before or after the request. */
    public AdmissionOptions objectSelector(Selector selector) {
        return new AdmissionOptions(values.with(it -> it.objectSelector = selector.toLabelSelector()));
    }
}
