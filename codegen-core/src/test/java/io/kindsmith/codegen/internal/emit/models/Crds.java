package io.kindsmith.codegen.internal.emit.models;

import io.kindsmith.codegen.GeneratedCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Short ways to write a CRD of {@code shop.example.com/v1}, and to look at what came of it. */
public final class Crds {
    public static final String PACKAGE = "com.acme.shop.v1";
    private static final String FOLDER = "com/acme/shop/v1/";

    private Crds() {}

    /** A kind whose spec has these properties, given as the inside of a YAML flow mapping. */
    public static String kind(String kind, String specProperties) {
        return withSchema(kind, "{type: object, properties: {spec: " + object(specProperties) + "}}");
    }

    public static String withSchema(String kind, String schema) {
        return """
                ---
                {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
                 metadata: {name: %2$s.shop.example.com},
                 spec: {group: shop.example.com, scope: Namespaced, names: {kind: %1$s, plural: %2$s},
                  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: %3$s}}]}}
                """.formatted(kind, kind.toLowerCase(Locale.ROOT) + "s", schema);
    }

    public static String object(String properties) {
        return "{type: object, properties: {" + properties + "}}";
    }

    public static String list(String items) {
        return "{type: array, items: " + items + "}";
    }

    /** The simple names of the generated models and enums. */
    public static List<String> models(GeneratedCode code) {
        return code.sources().entrySet().stream()
                .filter(file -> file.getValue().contains(" extends Model ")
                        || file.getValue().contains(" implements OpenEnum "))
                .map(file -> file.getKey().replaceAll(".*/|\\.java", ""))
                .toList();
    }

    public static String source(GeneratedCode code, String simpleName) {
        String source = code.sources().get(FOLDER + simpleName + ".java");
        if (source == null) {
            throw new AssertionError(simpleName + " is not among " + models(code));
        }
        return source;
    }

    /** The type that a getter returns, with {@code fabric8:} before a class of fabric8's. */
    public static String typeOf(GeneratedCode code, String simpleName, String stem) {
        String source = source(code, simpleName);
        Matcher getter =
                Pattern.compile("public @Nullable (.+) get" + stem + "\\(").matcher(source);
        if (!getter.find()) {
            throw new AssertionError(simpleName + " has no get" + stem);
        }
        return Pattern.compile("\\w+").matcher(getter.group(1)).replaceAll(word -> {
            boolean fabric8 = Pattern.compile("import io\\.fabric8\\.kubernetes\\.api\\S*\\." + word.group() + ";")
                    .matcher(source)
                    .find();
            return (fabric8 ? "fabric8:" : "") + word.group();
        });
    }

    static Path resource(String name) {
        try {
            return Path.of(Crds.class.getResource(name).toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
