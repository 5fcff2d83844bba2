package io.kindsmith.testkit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.WebhookClientConfig;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceConversion;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The webhooks that tests have installed on one server. A later one hides an earlier one of the same name. */
final class WebhookInstaller {
    private final TestCluster cluster;
    /** Oldest first. A CRD stands for its conversion. */
    private final List<HasMetadata> installed = new ArrayList<>();
    /** What the server has, or may have after a request that failed, by {@link #key}. */
    private final Map<String, HasMetadata> written = new HashMap<>();

    private @Nullable LoopbackCertificate certificate;

    WebhookInstaller(TestCluster cluster) {
        this.cluster = cluster;
    }

    synchronized void install(Function<Path, ? extends List<? extends HasMetadata>> server) {
        if (certificate == null) {
            certificate = LoopbackCertificate.create();
        }
        String caBundle =
                Base64.getEncoder().encodeToString(certificate.certificate().getBytes(US_ASCII));
        // A folder of its own each time, since a test of renewal overwrites the files.
        Path folder = cluster.files().newFolder("webhook-");
        cluster.files().write(folder.getFileName() + "/tls.crt", certificate.certificate());
        cluster.files().write(folder.getFileName() + "/tls.key", certificate.key());
        List<HasMetadata> objects = server.apply(folder).stream()
                .map(object -> trusting(EmbeddedServer.JSON.<HasMetadata>clone(object), caBundle))
                .toList();
        int before = count();
        installed.addAll(objects);
        try {
            write(object -> true);
        } catch (RuntimeException e) {
            keepFirst(before);
            throw e;
        }
    }

    synchronized int count() {
        return installed.size();
    }

    /** Removes what was installed since {@link #count} gave this number. */
    synchronized void keepFirst(int count) {
        installed.subList(Math.min(count, installed.size()), installed.size()).clear();
        write(object -> true);
    }

    /** Runs work that no admission webhook may refuse. Conversion stays in force. */
    synchronized void withoutAdmission(Runnable work) {
        write(CustomResourceDefinition.class::isInstance);
        try {
            work.run();
        } finally {
            write(object -> true);
        }
    }

    /** A CRD that is about to be installed, with the conversion that is installed for its name. */
    synchronized CustomResourceDefinition withConversion(CustomResourceDefinition crd) {
        return written.get(key(crd)) instanceof CustomResourceDefinition source
                ? withConversion(crd, source.getSpec().getConversion())
                : crd;
    }

    /** Returns once a CRD that {@link #withConversion} made is in force. */
    synchronized void awaitConversion(CustomResourceDefinition crd) {
        if (written.containsKey(key(crd))) {
            probes().ifPresent(probes -> probes.awaitMark(crd));
        }
    }

    private HasMetadata trusting(HasMetadata object, String caBundle) {
        List<WebhookClientConfig> configs = new ArrayList<>();
        if (object instanceof MutatingWebhookConfiguration configuration) {
            configuration.getWebhooks().forEach(webhook -> configs.add(webhook.getClientConfig()));
        } else if (object instanceof ValidatingWebhookConfiguration configuration) {
            configuration.getWebhooks().forEach(webhook -> configs.add(webhook.getClientConfig()));
        } else if (object instanceof CustomResourceDefinition crd) {
            var config = Optional.ofNullable(crd.getSpec())
                    .map(spec -> spec.getConversion())
                    .map(CustomResourceConversion::getWebhook)
                    .map(webhook -> webhook.getClientConfig());
            requireLoopback(object, config.map(each -> each.getUrl()).orElse(null));
            config.orElseThrow().setCaBundle(caBundle);
            if (cluster.client().resource(crd).get() == null) {
                throw new IllegalArgumentException(
                        "Cannot install the conversion of " + crd.getMetadata().getName() + ": install its CRD first");
            }
        } else {
            throw new IllegalArgumentException("Cannot install " + key(object)
                    + ": expected fabric8's class for a v1 webhook configuration or CustomResourceDefinition");
        }
        for (WebhookClientConfig config : configs) {
            requireLoopback(object, config == null ? null : config.getUrl());
            Objects.requireNonNull(config).setCaBundle(caBundle);
        }
        return object;
    }

    private static void requireLoopback(HasMetadata object, @Nullable String url) {
        if (url == null
                || !List.of(Loopback.HOST, "localhost")
                        .contains(String.valueOf(URI.create(url).getHost()))) {
            throw new IllegalArgumentException("Cannot install " + key(object) + ": each webhook needs a"
                    + " clientConfig.url on " + Loopback.HOST + " or localhost, but one has "
                    + Objects.requireNonNullElse(url, "none"));
        }
    }

    /** Makes the server hold just those of the installed webhooks that pass the test. */
    private void write(Predicate<HasMetadata> wanted) {
        Map<String, HasMetadata> target = new LinkedHashMap<>();
        installed.stream().filter(wanted).forEach(object -> target.put(key(object), object));
        boolean admissionChanged = false;
        for (HasMetadata old : List.copyOf(written.values())) {
            if (old instanceof CustomResourceDefinition) {
                if (!target.containsKey(key(old))) {
                    setConversion(old.getMetadata().getName(), null);
                    written.remove(key(old));
                }
            } else if (!old.equals(target.get(key(old)))) {
                cluster.client().resource(old).delete();
                written.remove(key(old));
                admissionChanged = true;
            }
        }
        for (HasMetadata object : target.values()) {
            if (object.equals(written.put(key(object), object))) {
                continue;
            }
            if (object instanceof CustomResourceDefinition crd) {
                setConversion(crd.getMetadata().getName(), crd.getSpec().getConversion());
            } else {
                cluster.client().resource(object).createOr(existing -> existing.update());
                admissionChanged = true;
            }
        }
        if (admissionChanged) {
            probes().ifPresent(WebhookProbes::awaitAdmission);
        }
    }

    /** Null means the strategy None. */
    private void setConversion(String name, @Nullable CustomResourceConversion conversion) {
        var resource = cluster.client()
                .apiextensions()
                .v1()
                .customResourceDefinitions()
                .withName(name);
        CustomResourceDefinition live = resource.get();
        if (live != null && !live.isMarkedForDeletion()) {
            CustomResourceDefinition crd = withConversion(live, conversion);
            cluster.client().resource(crd).unlock().update();
            probes().ifPresent(probes -> probes.awaitMark(crd));
        }
    }

    private CustomResourceDefinition withConversion(
            CustomResourceDefinition crd, @Nullable CustomResourceConversion conversion) {
        CustomResourceDefinition copy = EmbeddedServer.JSON.clone(crd);
        copy.getSpec().setConversion(conversion);
        probes().ifPresent(probes -> probes.mark(copy));
        return copy;
    }

    /** The embedded server needs none: a change is in force when its request is answered. */
    private Optional<WebhookProbes> probes() {
        return cluster instanceof ControlPlane ? Optional.of(new WebhookProbes(cluster)) : Optional.empty();
    }

    private static String key(HasMetadata object) {
        return object.getKind() + " " + object.getMetadata().getName();
    }
}
