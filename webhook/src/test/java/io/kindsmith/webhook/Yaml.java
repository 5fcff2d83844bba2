package io.kindsmith.webhook;

import io.kindsmith.webhook.internal.tree.Trees;
import io.kindsmith.yaml.internal.Documents;
import java.util.Map;

/** Lets a test write trees in YAML's flow style. */
public final class Yaml {
    private Yaml() {}

    public static Object tree(String yaml) {
        return Trees.of(Documents.read(yaml).get(0).toJava());
    }

    public static Map<String, Object> object(String yaml) {
        return Trees.fields(tree(yaml));
    }
}
