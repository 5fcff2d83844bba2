package io.kindsmith.codegen.internal.yaml;

import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads a YAML or JSON file. */
public final class Documents {
    private Documents() {}

    /**
     * Returns the file's documents, or reports a fault and returns those before it. No tree is deeper than {@link
     * Limits#NESTING}, and each is small enough to walk with its aliases written out.
     */
    public static List<Node> read(InputFile file, Problems problems) {
        List<Node> documents = new ArrayList<>();
        try {
            parse(file.name(), FileText.read(file), documents);
        } catch (Refusal refusal) {
            Problems.Entry problem = refusal.problem();
            problems.add(problem.position(), problem.tag(), problem.message());
        }
        return documents;
    }

    private static void parse(String source, String text, List<Node> documents) {
        Refusal asJson = null;
        boolean namedJson = source.toLowerCase(Locale.ROOT).endsWith(".json");
        if (namedJson || JsonReader.mayBeJson(text)) {
            try {
                documents.addAll(JsonReader.read(source, text));
                return;
            } catch (Refusal refusal) {
                if (!refusal.isSyntax()) {
                    throw refusal;
                }
                asJson = refusal; // As for kubectl, it may still be YAML.
            }
        }
        try {
            YamlReader.read(source, text, documents);
        } catch (Refusal asYaml) {
            if (!asYaml.isSyntax()) {
                throw asYaml;
            }
            throw SyntaxErrors.diagnose(asJson != null && namedJson ? asJson : asYaml, text);
        }
    }
}
