package io.kindsmith.benchmarks.workload;

/** The kinds that are measured. */
public enum Kind {
    /** A custom resource of about 2 KB. */
    APP("/apis/bench.example.com/v1", "apps"),
    POD("/api/v1", "pods");

    private final String root;
    private final String plural;

    Kind(String root, String plural) {
        this.root = root;
        this.plural = plural;
    }

    public String plural() {
        return plural;
    }

    String collectionPath() {
        return root + "/" + plural;
    }

    String path(String namespace, String name) {
        return root + "/namespaces/" + namespace + "/" + plural + "/" + name;
    }
}
