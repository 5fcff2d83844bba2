package io.kindsmith.codegen.internal.emit.models;

import static io.kindsmith.codegen.internal.emit.models.Types.literal;

import io.kindsmith.codegen.internal.model.Kind;
import java.util.List;

/** What makes a class a kind to fabric8: its annotations, and the three fields that every object has. */
final class KindMembers {
    static final List<String> FIELDS = List.of("apiVersion", "kind", "metadata");

    private KindMembers() {}

    static void annotations(SourceFile file, Kind kind) {
        file.annotation(
                """
                @$Group($1)
                @$Version($2)
                @$Kind($3)
                @$Plural($4)
                @$ReadAsDeclared
                @$JsonPropertyOrder({"apiVersion", "kind", "metadata"})
                """,
                literal(kind.groupVersion().group()),
                literal(kind.groupVersion().version()),
                literal(kind.name()),
                literal(kind.plural()));
        if (kind.deprecation() != null) {
            file.annotation("@Deprecated");
        }
    }

    /** Returns the interfaces, each with a comma after it. */
    static String interfaces(SourceFile file, Kind kind) {
        return file.format(kind.namespaced() ? "$HasMetadata, $Namespaced, " : "$HasMetadata, ");
    }

    static void fields(SourceFile file, Kind kind) {
        file.member("""
                /** The {@code apiVersion} of these objects. */
                public static final String API_VERSION = $1;

                /** The {@code kind} of these objects. */
                public static final String KIND = $2;

                @$JsonProperty("apiVersion")
                private String apiVersion = API_VERSION;

                @$JsonProperty("kind")
                private String kind = KIND;

                @$JsonProperty("metadata")
                private $3 metadata;
                """, literal(kind.groupVersion().toString()), literal(kind.name()), Types.NULLABLE_METADATA);
    }

    /**
     * Jackson reads through the first two setters, which share one string among all the objects in a cache. The nullness
     * of {@code getMetadata} is left open, as in fabric8's kinds, so that checkers don't flag every use of a name.
     */
    static void accessors(SourceFile file) {
        file.member("""
                @Override
                public String getApiVersion() {
                    return apiVersion;
                }

                @Override
                @$JsonProperty("apiVersion")
                public void setApiVersion(String apiVersion) {
                    this.apiVersion = API_VERSION.equals(apiVersion) ? API_VERSION : apiVersion;
                }

                @Override
                public String getKind() {
                    return kind;
                }

                @$JsonProperty("kind")
                public void setKind(String kind) {
                    this.kind = KIND.equals(kind) ? KIND : kind;
                }

                /** Returns the metadata, which is null only in a new object that has not been given any. */
                @Override
                @$NullUnmarked
                public $ObjectMeta getMetadata() {
                    return metadata;
                }

                @Override
                public void setMetadata($1 metadata) {
                    this.metadata = metadata;
                }
                """, Types.NULLABLE_METADATA);
    }

    static void copy(SourceFile file) {
        file.line("""
                copy.apiVersion = apiVersion;
                copy.kind = kind;
                copy.metadata = $Copies.of(metadata);
                """);
    }
}
