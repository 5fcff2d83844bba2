package io.kindsmith.benchmarks.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a {@link Recorder} kept of one kind. */
public final class Recording {
    private static final JsonMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final String OBJECT = "\"object\":";
    private static final long OLDEST = Duration.ofDays(365).toSeconds();

    /** An object as the list had it, as a watch sent that same version, and as a watch sent the next. */
    record Versions(String name, Template listed, Template watched, Template changed) {}

    private final Kind kind;
    final String beforeItems;
    final String afterItems;
    final List<Versions> objects = new ArrayList<>();

    public Recording(Kind kind, Path folder) throws IOException {
        this.kind = kind;
        Map<String, List<String>> events = new HashMap<>();
        for (String line : Files.readAllLines(folder.resolve(Recorder.EVENTS))) {
            String object = line.substring(line.indexOf(OBJECT) + OBJECT.length(), line.length() - 1);
            String uid = JSON.readTree(object).at("/metadata/uid").asString();
            events.computeIfAbsent(uid, unused -> new ArrayList<>()).add(object);
        }
        String list = Files.readString(folder.resolve(Recorder.LIST));
        Random ages = Manifests.seeded(1);
        try (JsonParser parser = JSON.createParser(list)) {
            parser.nextToken();
            while (!parser.nextName().equals("items")) {
                parser.nextToken();
                parser.skipChildren();
            }
            parser.nextToken();
            beforeItems = list.substring(0, offset(parser) + 1);
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                int start = offset(parser);
                JsonNode metadata = JSON.readTree(parser).path("metadata");
                String item =
                        list.substring(start, (int) parser.currentLocation().getCharOffset());
                String name = metadata.path("name").asString();
                String uid = metadata.path("uid").asString();
                List<String> versions = Objects.requireNonNull(events.get(uid));
                long age = ages.nextLong(OLDEST);
                objects.add(new Versions(
                        name,
                        new Template(item, name, uid, age),
                        new Template(versions.get(1), name, uid, age),
                        new Template(versions.get(2), name, uid, age)));
            }
            afterItems = list.substring(offset(parser));
        }
    }

    public Kind kind() {
        return kind;
    }

    private static int offset(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }
}
