package io.kindsmith.webhook;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.internal.json.JsonCodec;
import io.kindsmith.runtime.internal.json.JsonException;
import io.kindsmith.webhook.internal.conversion.Converter;
import io.kindsmith.webhook.internal.conversion.Crd;
import io.kindsmith.webhook.internal.conversion.Mapping;
import io.kindsmith.webhook.internal.conversion.Schema;
import io.kindsmith.webhook.internal.conversion.Step;
import io.kindsmith.webhook.internal.tree.Binding;
import io.kindsmith.webhook.internal.tree.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Converts a kind between its versions, by way of one of them, the hub.
 *
 * <pre>{@code
 * Conversion.hub(v1beta1.CheeseClient.TYPE)
 *         .spoke(v1alpha1.CheeseClient.TYPE,
 *                 (old, hub) -> hub.getSpec().setReplicas(old.getSpec().getSize()),
 *                 (hub, old) -> old.getSpec().setSize(hub.getSpec().getReplicas()));
 * }</pre>
 *
 * <p>Fields with the same path and type in both schemas are carried over. Whatever would not survive the way back is
 * kept in the annotation {@code kindsmith.io/conversion-data}, and is restored unless a later edit is at odds with it.
 * Immutable and thread-safe.
 *
 * @param <H> the class of the hub
 */
public final class Conversion<H extends HasMetadata> {
    private final ResourceType<H> hub;
    private final Crd crd;
    private final Schema hubSchema;

    /** From each spoke to the hub, by the spoke's apiVersion. */
    private final Map<String, Step> toHub;

    private Conversion(ResourceType<H> hub, Crd crd, Map<String, Step> toHub) {
        this.hub = hub;
        this.crd = crd;
        this.hubSchema = crd.schemaOf(hub);
        this.toHub = toHub;
    }

    /**
     * Starts a conversion with the schemas in {@code META-INF/fabric8/PLURAL.GROUP-v1.yml} on the class path, where
     * Kindsmith's plugin and fabric8's CRD generator put the CRD.
     *
     * @throws IllegalArgumentException if there is no such file, or it lacks this version
     */
    public static <H extends HasMetadata> Conversion<H> hub(ResourceType<H> hub) {
        return new Conversion<>(hub, Crd.onClassPath(hub), Map.of());
    }

    /** Starts a conversion for a kind whose CRD is not on the class path. */
    public static <H extends HasMetadata> Conversion<H> hub(ResourceType<H> hub, CustomResourceDefinition crd) {
        return new Conversion<>(hub, new Crd(Trees.parse(JsonCodec.standard().write(crd, Map.of()))), Map.of());
    }

    /** Returns a conversion with one more version, in which no field has moved or changed its type. */
    public Conversion<H> spoke(ResourceType<?> spoke) {
        return with(spoke, null, null);
    }

    /**
     * Returns a conversion with one more version. Each function sets in its second argument, which already has the fields
     * that are carried over, those that differ. A spec or status is never null there, but any field in one may be. Of
     * the metadata, only labels and annotations may be changed. The functions are called several times for one object,
     * on any thread, and must depend on nothing else.
     *
     * @throws IllegalArgumentException if the type is not another version in the hub's CRD
     */
    public <S extends HasMetadata> Conversion<H> spoke(
            ResourceType<S> spoke, BiConsumer<S, H> toHub, BiConsumer<H, S> fromHub) {
        return with(spoke, requireNonNull(toHub, "toHub"), requireNonNull(fromHub, "fromHub"));
    }

    private <S extends HasMetadata> Conversion<H> with(
            ResourceType<S> spoke, @Nullable BiConsumer<S, H> forth, @Nullable BiConsumer<H, S> back) {
        Schema schema = crd.schemaOf(spoke);
        if (knows(spoke.apiVersion())) {
            throw new IllegalArgumentException(spoke + " is in this conversion already");
        }
        Map<String, Step> steps = new LinkedHashMap<>(toHub);
        steps.put(
                spoke.apiVersion(),
                new Step(
                        new Mapping<>(spoke, schema, hub, hubSchema, forth),
                        new Mapping<>(hub, hubSchema, spoke, schema, back)));
        return new Conversion<>(hub, crd, steps);
    }

    /**
     * Returns a new object in another version, as the webhook would. It uses no Jackson module of the program's.
     *
     * @throws ConversionException if it cannot be converted
     */
    public <T extends HasMetadata> T convert(HasMetadata object, ResourceType<T> to) {
        JsonCodec codec = JsonCodec.standard();
        Binding<T> binding = new Binding<>(codec, to.javaType());
        try {
            Map<String, Object> tree = Trees.fields(Trees.parse(codec.write(object, Map.of())));
            return binding.read(convert(tree, to.apiVersion(), codec));
        } catch (JsonException e) {
            throw new ConversionException(binding.describe(e), e);
        }
    }

    /**
     * Does the same to an object as plain maps and lists, which is what the test kit's round-trip check takes.
     *
     * @param apiVersion the group and the version to convert to
     */
    public Map<String, Object> convert(Map<String, ?> object, String apiVersion) {
        return Trees.fields(Trees.plain(convert(Trees.fields(Trees.of(object)), apiVersion, JsonCodec.standard())));
    }

    Map<String, Object> convert(Map<String, Object> object, String apiVersion, JsonCodec codec) {
        String from = Trees.text(object, "apiVersion");
        try {
            if (!Trees.text(object, "kind").equals(hub.kind())) {
                throw new IllegalArgumentException("it is no " + hub.kind());
            }
            return Converter.convert(object, steps(from, apiVersion), codec);
        } catch (RuntimeException | StackOverflowError e) {
            throw new ConversionException(
                    "cannot convert " + Converter.describe(object) + " from " + from + " to " + apiVersion + ": "
                            + Failures.describe(e),
                    e);
        }
    }

    private List<Step> steps(String from, String to) {
        for (String apiVersion : List.of(from, to)) {
            if (!knows(apiVersion)) {
                throw new IllegalArgumentException("the conversion has no spoke for \"" + apiVersion + "\"");
            }
        }
        List<Step> steps = new ArrayList<>();
        if (!from.equals(to)) {
            if (toHub.containsKey(from)) {
                steps.add(toHub.get(from));
            }
            if (toHub.containsKey(to)) {
                steps.add(toHub.get(to).reversed());
            }
        }
        return steps;
    }

    private boolean knows(String apiVersion) {
        return apiVersion.equals(hub.apiVersion()) || toHub.containsKey(apiVersion);
    }

    ResourceType<H> hubType() {
        return hub;
    }

    void requireEveryVersion() {
        for (String version : crd.versions()) {
            if (!knows(hub.group() + "/" + version)) {
                throw new IllegalArgumentException("the CRD " + Crd.nameOf(hub) + " has the version " + version
                        + ", but the conversion does not: add a spoke for it");
            }
        }
    }
}
