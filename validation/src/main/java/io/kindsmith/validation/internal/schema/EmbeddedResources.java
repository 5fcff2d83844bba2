package io.kindsmith.validation.internal.schema;

import io.kindsmith.validation.Violation;
import io.kindsmith.validation.internal.text.Names;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks the apiVersion, kind and metadata of values marked {@code x-kubernetes-embedded-resource}. */
public final class EmbeddedResources {
    private EmbeddedResources() {}

    public static void check(Schema root, Object object, List<Violation> violations) {
        root.walk(object, "", (schema, value, path) -> {
            if (schema.resource && !path.isEmpty() && value instanceof Map) {
                Map<String, @Nullable Object> resource = Trees.map(value);
                check(resource, path, "apiVersion", EmbeddedResources::apiVersionProblems, violations);
                check(resource, path, "kind", EmbeddedResources::kindProblems, violations);
                violations.addAll(ObjectMetas.checkEmbedded(resource.get("metadata"), path + ".metadata"));
            }
        });
    }

    private static void check(
            Map<String, @Nullable Object> resource,
            String path,
            String name,
            Function<String, List<String>> syntax,
            List<Violation> violations) {
        String field = path + "." + name;
        if (!resource.containsKey(name)) {
            violations.add(Violations.required(field, ""));
        } else if (resource.get(name) instanceof String text) {
            List<String> problems = text.isEmpty() ? List.of("must not be empty") : syntax.apply(text);
            problems.forEach(problem -> violations.add(Violations.invalid(field, text, problem)));
        } else {
            violations.add(Violations.invalid(field, resource.get(name), "must be a string"));
        }
    }

    private static List<String> apiVersionProblems(String text) {
        return text.indexOf('/') == text.lastIndexOf('/')
                ? List.of()
                : List.of("unexpected GroupVersion string: " + text);
    }

    private static List<String> kindProblems(String text) {
        List<String> problems = Names.DNS_1035_LABEL.problems(text.toLowerCase(Locale.ROOT));
        return problems.isEmpty()
                ? problems
                : List.of("may have mixed case, but should otherwise match: " + String.join(",", problems));
    }
}
