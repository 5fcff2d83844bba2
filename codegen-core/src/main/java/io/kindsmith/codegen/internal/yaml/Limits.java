package io.kindsmith.codegen.internal.yaml;

import io.kindsmith.codegen.internal.model.Position;

/** How much one file may hold. Each limit is far above what an API server stores. */
public final class Limits {
    /** Mappings and sequences within each other, which bounds the stack of everything that walks a tree. */
    public static final int NESTING = 200;

    /** The values that aliases may add to those written out. */
    static final int REPEATED_VALUES = 1_000_000;

    static final int REPEATED_CHARACTERS = 32 << 20;
    static final int FILE_BYTES = 64 << 20;

    private Limits() {}

    static void checkNesting(int depth, Position position) {
        if (depth > NESTING) {
            throw new Refusal(
                    position,
                    "NestedTooDeeply",
                    "mappings and lists are nested more than " + NESTING + " deep here: flatten the schema, or end it"
                            + " sooner with \"x-kubernetes-preserve-unknown-fields: true\"");
        }
    }
}
