package io.kindsmith.testkit;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.kindsmith.testkit.internal.roundtrip.RoundTripCheck;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Checks, with no server, that a conversion between a CRD's versions loses nothing.
 *
 * <pre>RoundTrips.check(Cheese.class, CheeseConversion.CONVERSION::convert);</pre>
 *
 * <p>It makes valid objects from each version's schema until every field has been set, and converts each to every other
 * version and back, pruning as the API server does. An object must come back as it was, apart from added labels and
 * annotations. The same seed makes the same objects.
 *
 * <p>A conversion takes an object as plain maps and lists and an apiVersion such as {@code shop.example.com/v1}, and
 * returns the object in that version.
 */
public final class RoundTrips {
    private RoundTrips() {}

    /** Checks the CRD of a resource class, in any of its versions: see {@link Crds#fromClass}. */
    public static void check(
            Class<? extends HasMetadata> type,
            BiFunction<Map<String, Object>, String, ? extends Map<String, ?>> conversion) {
        check(type, conversion, RoundTripOptions.defaults());
    }

    /** Checks the CRD of a resource class, with options. */
    public static void check(
            Class<? extends HasMetadata> type,
            BiFunction<Map<String, Object>, String, ? extends Map<String, ?>> conversion,
            RoundTripOptions options) {
        check(Crds.fromClass(type), conversion, options);
    }

    /** Checks a CRD with the default options. */
    public static void check(
            CustomResourceDefinition crd,
            BiFunction<Map<String, Object>, String, ? extends Map<String, ?>> conversion) {
        check(crd, conversion, RoundTripOptions.defaults());
    }

    /**
     * Checks a CRD.
     *
     * @throws AssertionError with the field, the seed and a small object if an object comes back different or the
     *     conversion fails; or with the fields for which no valid object was found
     * @throws IllegalArgumentException if the CRD has only one version, or none with a field that the options name
     */
    public static void check(
            CustomResourceDefinition crd,
            BiFunction<Map<String, Object>, String, ? extends Map<String, ?>> conversion,
            RoundTripOptions options) {
        new RoundTripCheck(EmbeddedServer.JSON.asJson(crd), conversion, options.seed(), options.values())
                .run(options.objects());
    }
}
