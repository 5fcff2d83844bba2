package io.kindsmith.benchmarks.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class WorkloadTest {
    @TempDir
    Path folder;

    private Recording recording;

    private static String object(int size) {
        return """
                {"metadata":{"name":"a","uid":"0123abcd-ef","resourceVersion":"7",\
                "managedFields":[{"fieldsV1":{"f:size":{}},"time":"2026-01-01T00:00:00Z"}]},"size":%d}""".formatted(size);
    }

    @BeforeEach
    void record() throws IOException {
        Files.writeString(
                folder.resolve(Recorder.LIST),
                "{\"items\":[" + object(1) + "],\"metadata\":{\"resourceVersion\":\"7\"}}");
        Files.write(
                folder.resolve(Recorder.EVENTS),
                Stream.of(0, 1, 2)
                        .map(size -> "{\"type\":\"MODIFIED\",\"object\":" + object(size) + "}")
                        .toList());
        recording = new Recording(Kind.APP, folder);
    }

    private static List<JsonNode> versions(Workload workload) {
        List<JsonNode> all = new ArrayList<>();
        JsonMapper.shared().readTree(workload.list()).get("items").forEach(all::add);
        for (int i = 0; i < workload.events(); i++) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            workload.writeEvent(out, i);
            all.add(JsonMapper.shared().readTree(out.toString(UTF_8)).get("object"));
        }
        return all;
    }

    private void verify(Workload workload, String... cached) throws IOException {
        FieldCheck.verify(workload, Files.write(folder.resolve("cache"), List.of(cached)), true);
    }

    @Test
    void everyEventChangesItsObject() {
        assertThat(versions(new Workload(recording, 1, 3, false)))
                .extracting(object -> object.get("size").asInt())
                .containsExactly(1, 2, 1, 2);
    }

    @Test
    void copiesAndVersionsDifferWhereAServersWould() {
        List<JsonNode> copies = versions(new Workload(recording, 3, 0, false));
        assertThat(copies).extracting(object -> object.at("/metadata/name")).doesNotHaveDuplicates();
        assertThat(copies).extracting(object -> object.at("/metadata/uid")).doesNotHaveDuplicates();
        assertThat(versions(new Workload(recording, 3, 7, false)))
                .extracting(object -> object.at("/metadata/resourceVersion"))
                .doesNotHaveDuplicates();
    }

    @Test
    void aDistinctWorkloadRepeatsNoTree() {
        assertThat(versions(new Workload(recording, 3, 7, true)))
                .extracting(object -> object.at("/metadata/managedFields/0/fieldsV1"))
                .doesNotHaveDuplicates();
    }

    @Test
    void theCheckFindsALostFieldAnOldVersionAndAMissingObject() throws IOException {
        Workload workload = new Workload(recording, 1, 1, false);
        String first = versions(workload).get(0).toString();
        String last = versions(workload).get(1).toString();
        verify(workload, last);
        assertThatIllegalStateException()
                .isThrownBy(() -> verify(workload, last.replace("\"f:size\":{}", "")))
                .withMessageEndingWith("/metadata/managedFields/0/fieldsV1/f:size");
        assertThatIllegalStateException()
                .isThrownBy(() -> verify(workload, first))
                .withMessageContaining("old version");
        assertThatIllegalStateException().isThrownBy(() -> verify(workload)).withMessageContaining("0 of 1");
    }
}
