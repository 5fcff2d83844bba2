package io.kindsmith.benchmarks.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Checks that a cache ended with the last version of every object, and with every field that was sent. */
public final class FieldCheck {
    private FieldCheck() {}

    /** Checks a file that has one cached object on each line, and throws if anything is missing. */
    public static void verify(Workload workload, Path cache, boolean withManagedFields) throws IOException {
        Set<Long> versions = new HashSet<>();
        try (Stream<String> lines = Files.lines(cache)) {
            lines.map(JsonMapper.shared()::readTree).forEach(cached -> {
                long version =
                        Long.parseLong(cached.at("/metadata/resourceVersion").asString());
                String name = cached.at("/metadata/name").asString();
                if (!workload.isFinal(version)) {
                    throw new IllegalStateException("The cache has an old version of " + name);
                }
                JsonNode sent = JsonMapper.shared().readTree(workload.sent(version));
                if (!withManagedFields) {
                    sent.withObjectProperty("metadata").remove("managedFields");
                }
                Optional<String> lost = lost(sent, cached);
                if (lost.isPresent()) {
                    throw new IllegalStateException("The cached " + name + " lost or changed " + lost.get());
                }
                versions.add(version);
            });
        }
        if (versions.size() != workload.objects()) {
            throw new IllegalStateException(
                    "The cache has " + versions.size() + " of " + workload.objects() + " objects");
        }
    }

    /** Returns the path of a value that was sent and not kept. A null may be left out, and a time respelled. */
    static Optional<String> lost(JsonNode sent, JsonNode kept) {
        if (sent.isObject() && kept.isObject()) {
            for (Map.Entry<String, JsonNode> field : sent.properties()) {
                Optional<String> lost = lost(field.getValue(), kept.path(field.getKey()));
                if (lost.isPresent()) {
                    return Optional.of("/" + field.getKey() + lost.get());
                }
            }
            return Optional.empty();
        }
        if (sent.isArray() && kept.isArray() && sent.size() == kept.size()) {
            for (int i = 0; i < sent.size(); i++) {
                Optional<String> lost = lost(sent.get(i), kept.get(i));
                if (lost.isPresent()) {
                    return Optional.of("/" + i + lost.get());
                }
            }
            return Optional.empty();
        }
        boolean same = sent.equals(kept) || (sent.isNull() && kept.isMissingNode()) || isSameTime(sent, kept);
        return same ? Optional.empty() : Optional.of("");
    }

    private static boolean isSameTime(JsonNode sent, JsonNode kept) {
        try {
            return sent.isString()
                    && kept.isString()
                    && OffsetDateTime.parse(sent.asString()).isEqual(OffsetDateTime.parse(kept.asString()));
        } catch (DateTimeParseException e) {
            return false;
        }
    }
}
