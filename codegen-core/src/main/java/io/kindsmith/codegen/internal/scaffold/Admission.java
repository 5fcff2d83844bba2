package io.kindsmith.codegen.internal.scaffold;

import static io.kindsmith.codegen.internal.scaffold.Request.Option.WEBHOOKS;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The admission webhooks that {@code -Dwebhooks} names. */
enum Admission {
    DEFAULTING("Defaulter", "MutatingWebhookConfiguration", "mutate", "default"),
    VALIDATING("Validator", "ValidatingWebhookConfiguration", "validate", "validate");

    /** The interface, and the end of its class's name. */
    final String handler;

    final String configuration;
    final String pathPrefix;
    final String namePrefix;

    Admission(String handler, String configuration, String pathPrefix, String namePrefix) {
        this.handler = handler;
        this.configuration = configuration;
        this.pathPrefix = pathPrefix;
        this.namePrefix = namePrefix;
    }

    static Set<Admission> of(Request request) {
        Set<Admission> wanted = EnumSet.noneOf(Admission.class);
        for (String word : request.get(WEBHOOKS).orElse("").split("[,\\s]+", -1)) {
            Stream.of(values())
                    .filter(admission -> admission.name().equalsIgnoreCase(word))
                    .findFirst()
                    .ifPresentOrElse(wanted::add, () -> refuse(request, word));
        }
        return wanted;
    }

    private static void refuse(Request request, String word) {
        if (!word.isEmpty()) {
            request.refuse(
                    WEBHOOKS,
                    "InvalidValue",
                    Request.quote(word) + " is not allowed: write defaulting, validating or defaulting,validating"
                            + (word.equalsIgnoreCase("conversion")
                                    ? "; the conversion comes with a second version, as in -DapiVersion=v1beta1"
                                    : ""));
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
