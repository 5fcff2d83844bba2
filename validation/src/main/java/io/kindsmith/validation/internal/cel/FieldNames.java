package io.kindsmith.validation.internal.cel;

import java.util.List;
import java.util.Set;

/** What a rule calls a property. */
final class FieldNames {
    private static final Set<String> RESERVED = Set.of(
            "true",
            "false",
            "null",
            "in",
            "as",
            "break",
            "const",
            "continue",
            "else",
            "for",
            "function",
            "if",
            "import",
            "let",
            "loop",
            "package",
            "namespace",
            "return",
            "var",
            "void",
            "while");

    private FieldNames() {}

    /** A reserved word has two names, such as {@code __namespace__} and {@code namespace}. */
    static List<String> of(String property) {
        if (RESERVED.contains(property)) {
            return List.of("__" + property + "__", property);
        }
        return List.of(property.replace("__", "__underscores__")
                .replace(".", "__dot__")
                .replace("-", "__dash__")
                .replace("/", "__slash__"));
    }
}
