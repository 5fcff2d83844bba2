package io.kindsmith.testkit.internal;

import java.util.ArrayList;
import java.util.List;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads YAML 1.1, as Kubernetes does. fabric8 reads 1.2, which has no {@code yes}, {@code 0640} or merge keys. */
public final class YamlDocuments {
    private YamlDocuments() {}

    /**
     * The documents in YAML or JSON text, without the empty ones.
     *
     * @throws IllegalArgumentException if the text is neither
     */
    public static List<JsonNode> read(String text) {
        try {
            JsonNode json = JsonMapper.shared().readTree(text);
            return json.isMissingNode() ? List.of() : List.of(json);
        } catch (JacksonException notJson) {
            return readYaml(text);
        }
    }

    private static List<JsonNode> readYaml(String text) {
        LoaderOptions options = new LoaderOptions();
        // Real CRDs exceed the default limits.
        options.setCodePointLimit(Integer.MAX_VALUE);
        options.setNestingDepthLimit(400);
        options.setMaxAliasesForCollections(1000);
        DumperOptions dump = new DumperOptions();
        Yaml yaml = new Yaml(new SafeConstructor(options), new Representer(dump), dump, options, new TimesAsText());
        List<JsonNode> documents = new ArrayList<>();
        try {
            for (Object document : yaml.loadAll(text)) {
                if (document != null) {
                    documents.add(
                            JsonMapper.shared().readTree(JsonMapper.shared().writeValueAsString(document)));
                }
            }
        } catch (YAMLException | JacksonException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        return documents;
    }

    /** Unlike SnakeYAML, Kubernetes leaves dates as text and does not read {@code 12:30} as a number in base 60. */
    private static final class TimesAsText extends Resolver {
        @Override
        public Tag resolve(NodeId kind, String value, boolean implicit) {
            Tag tag = super.resolve(kind, value, implicit);
            return kind == NodeId.scalar && (tag.equals(Tag.TIMESTAMP) || value.contains(":")) ? Tag.STR : tag;
        }
    }
}
