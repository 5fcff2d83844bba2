package io.kindsmith.validation.internal.schema;

import io.kindsmith.validation.Violation;
import io.kindsmith.validation.internal.text.GoText;
import io.kindsmith.validation.internal.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The checks that the metadata of any object gets, whatever it was before. */
public final class ObjectMetas {
    private static final int MAX_ANNOTATION_BYTES = 256 * 1024;

    private final @Nullable Object metadata;
    private final String path;
    private final List<Violation> violations = new ArrayList<>();

    private ObjectMetas(@Nullable Object metadata, String path) {
        this.metadata = metadata;
        this.path = path;
    }

    /** Checks the metadata of an object whose kind has names of this syntax. */
    public static List<Violation> check(@Nullable Object metadata, Names syntax) {
        ObjectMetas checks = new ObjectMetas(metadata, "metadata");
        if (Trees.text(metadata, "name").isEmpty()) {
            checks.violations.add(Violations.required("metadata.name", "name or generateName is required"));
        }
        return checks.all(syntax);
    }

    /** An embedded resource needs no name. */
    static List<Violation> checkEmbedded(@Nullable Object metadata, String path) {
        return new ObjectMetas(metadata, path).all(Names.PATH_SEGMENT);
    }

    /** Checks the keys and values of a map of labels. */
    public static List<Violation> checkLabels(@Nullable Object labels, String path) {
        ObjectMetas checks = new ObjectMetas(null, path);
        checks.labels(labels, "");
        return checks.violations;
    }

    private List<Violation> all(Names syntax) {
        ifSet("generateName", syntax::prefixProblems);
        ifSet("name", syntax::problems);
        ifSet("namespace", Names.DNS_LABEL::problems);
        labels(Trees.get(metadata, "labels"), "labels");
        annotations();
        owners();
        finalizers();
        return violations;
    }

    private void ifSet(String field, Function<String, List<String>> syntax) {
        String text = Trees.text(metadata, field);
        if (!text.isEmpty()) {
            invalid(field, text, syntax.apply(text));
        }
    }

    private void labels(@Nullable Object labels, String field) {
        for (String key : Trees.map(labels).keySet()) {
            invalid(field, key, Names.qualifiedNameProblems(key));
            invalid(field, Trees.text(labels, key), Names.LABEL_VALUE.problems(Trees.text(labels, key)));
        }
    }

    private void annotations() {
        Object annotations = Trees.get(metadata, "annotations");
        long bytes = 0;
        for (String key : Trees.map(annotations).keySet()) {
            invalid("annotations", key, Names.qualifiedNameProblems(key.toLowerCase(Locale.ROOT)));
            bytes += GoText.length(key) + GoText.length(Trees.text(annotations, key));
        }
        if (bytes > MAX_ANNOTATION_BYTES) {
            violations.add(Violations.tooLong(path + ".annotations", MAX_ANNOTATION_BYTES));
        }
    }

    private void owners() {
        List<@Nullable Object> owners = Trees.list(metadata, "ownerReferences");
        String controller = null;
        for (Object owner : owners) {
            for (String field : List.of("apiVersion", "kind", "name", "uid")) {
                if (Trees.text(owner, field).isEmpty()) {
                    String problem = field.equals("apiVersion") ? "version must not be empty" : "must not be empty";
                    invalid("ownerReferences." + field, "", List.of(problem));
                }
            }
            if (Trees.text(owner, "apiVersion").equals("v1")
                    && Trees.text(owner, "kind").equals("Event")) {
                invalid("ownerReferences", owner, List.of("/v1, Kind=Event is disallowed from being an owner"));
            }
            if (Trees.flag(owner, "controller")) {
                String name = Trees.text(owner, "kind") + "/" + Trees.text(owner, "name");
                if (controller == null) {
                    controller = name;
                } else {
                    invalid(
                            "ownerReferences",
                            owners,
                            List.of(
                                    "Only one reference can have Controller set to true. Found \"true\" in references for "
                                            + controller + " and " + name));
                }
            }
        }
    }

    private void finalizers() {
        List<String> finalizers = Trees.strings(metadata, "finalizers");
        finalizers.forEach(finalizer -> invalid("finalizers", finalizer, Names.qualifiedNameProblems(finalizer)));
        if (finalizers.containsAll(List.of("orphan", "foregroundDeletion"))) {
            invalid("finalizers", finalizers, List.of("finalizer orphan and foregroundDeletion cannot be both set"));
        }
    }

    private void invalid(String field, @Nullable Object value, List<String> problems) {
        problems.forEach(problem -> violations.add(Violations.invalid(Trees.child(path, field), value, problem)));
    }
}
