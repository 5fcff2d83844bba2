package io.kindsmith.yaml.internal;

/** A fault after which the rest of a text cannot be read. */
public final class DocumentException extends RuntimeException {
    public static final String NESTED_TOO_DEEPLY = "NestedTooDeeply";

    static final String INVALID_YAML = "InvalidYaml";
    static final String INVALID_JSON = "InvalidJson";

    private static final long serialVersionUID = 1;

    private final transient Location location;
    private final String tag;
    private final String problem;

    DocumentException(Location location, String tag, String problem) {
        super("line " + location.line() + ", column " + location.column() + ": " + problem);
        this.location = location;
        this.tag = tag;
        this.problem = problem;
    }

    static void checkNesting(int depth, int limit, Location location) {
        if (depth > limit) {
            throw new DocumentException(
                    location, NESTED_TOO_DEEPLY, "mappings and lists are nested more than " + limit + " deep here");
        }
    }

    public Location location() {
        return location;
    }

    /** Returns a stable, searchable name for the kind of fault. */
    public String tag() {
        return tag;
    }

    /** Returns the message without the location. */
    public String problem() {
        return problem;
    }

    /** Whether the text is malformed, as opposed to over a limit. */
    boolean isSyntax() {
        return tag.equals(INVALID_YAML) || tag.equals(INVALID_JSON);
    }
}
