package io.kindsmith.runtime.internal.json;

/** The tree classes of each Jackson. They are known by name, because either Jackson may be missing. */
enum Nodes {
    JACKSON_2("com.fasterxml.jackson.databind.JsonNode", 2, 7),
    JACKSON_3("tools.jackson.databind.JsonNode", 3, 8);

    private final String root;
    private final int jackson;
    private final int fabric8;

    Nodes(String root, int jackson, int fabric8) {
        this.root = root;
        this.jackson = jackson;
        this.fabric8 = fabric8;
    }

    boolean includes(Class<?> type) {
        Class<?> ancestor = type;
        while (ancestor != null && !ancestor.getName().equals(root)) {
            ancestor = ancestor.getSuperclass();
        }
        return ancestor != null;
    }

    /** Says why the other Jackson refuses {@code type}, which is one of these. */
    String refusal(Class<?> type) {
        Nodes other = this == JACKSON_2 ? JACKSON_3 : JACKSON_2;
        return type.getName() + " is Jackson " + jackson + "'s tree class, which fabric8 " + other.fabric8
                + " can neither read nor write: use " + other.root + ", or run on fabric8 " + fabric8;
    }
}
