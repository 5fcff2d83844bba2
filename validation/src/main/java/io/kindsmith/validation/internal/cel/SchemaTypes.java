package io.kindsmith.validation.internal.cel;

import static dev.cel.common.types.SimpleType.BOOL;
import static dev.cel.common.types.SimpleType.BYTES;
import static dev.cel.common.types.SimpleType.DOUBLE;
import static dev.cel.common.types.SimpleType.DURATION;
import static dev.cel.common.types.SimpleType.DYN;
import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;
import static dev.cel.common.types.SimpleType.TIMESTAMP;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypeProvider;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.StructType;
import io.kindsmith.validation.internal.schema.Schema;
import io.kindsmith.validation.internal.schema.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The CEL types of a schema's values. Each object is a type of its own, so a misspelt field does not compile. */
@SuppressWarnings("Immutable") // It grows only while one thread compiles a schema's rules, and no type changes.
final class SchemaTypes implements CelTypeProvider {
    private final Map<Schema, Optional<CelType>> bySchema = new HashMap<>();
    private final Map<String, CelType> objects = new HashMap<>();

    /** Returns nothing for a value without a type, which rules cannot see. */
    Optional<CelType> of(Schema schema) {
        Optional<CelType> type = bySchema.get(schema);
        if (type == null) {
            type = derive(schema);
            bySchema.put(schema, type);
        }
        return type;
    }

    private Optional<CelType> derive(Schema schema) {
        if (schema.intOrString) {
            return Optional.of(DYN);
        } else if (schema.items != null) {
            return of(schema.items).map(ListType::create);
        } else if (schema.values != null) {
            return of(schema.values).map(values -> MapType.create(STRING, values));
        }
        return Optional.ofNullable(
                switch (schema.type) {
                    case "object" -> object(schema);
                    case "boolean" -> BOOL;
                    case "integer" -> INT;
                    case "number" -> DOUBLE;
                    case "string" ->
                        switch (schema.format) {
                            case "byte" -> BYTES;
                            case "duration" -> DURATION;
                            case "date", "date-time" -> TIMESTAMP;
                            default -> STRING;
                        };
                    default -> null;
                });
    }

    private CelType object(Schema schema) {
        Map<String, CelType> fields = new HashMap<>();
        schema.properties.forEach((property, field) ->
                of(field).ifPresent(type -> FieldNames.of(property).forEach(name -> fields.put(name, type))));
        if (schema.resource) {
            fields.put("apiVersion", STRING);
            fields.put("kind", STRING);
            // An embedded resource that declares both names keeps the rest of its declared metadata too.
            Schema metadata = schema.properties.get("metadata");
            if (metadata == null || !metadata.properties.keySet().containsAll(List.of("name", "generateName"))) {
                fields.put(
                        "metadata",
                        struct(Trees.child(schema.place, "metadata"), Map.of("name", STRING, "generateName", STRING)));
            }
        }
        return struct(schema.place, fields);
    }

    /** The name has a space in it, so that CEL never takes a selection such as {@code self.spec} for a type. */
    private CelType struct(String place, Map<String, CelType> fields) {
        String name = "object " + (objects.size() + 1) + " at " + (place.isEmpty() ? "the root" : place);
        CelType type = StructType.create(
                name, ImmutableSet.copyOf(fields.keySet()), field -> Optional.ofNullable(fields.get(field)));
        objects.put(name, type);
        return type;
    }

    @Override
    public ImmutableList<CelType> types() {
        return ImmutableList.copyOf(objects.values());
    }

    @Override
    public Optional<CelType> findType(String name) {
        return Optional.ofNullable(objects.get(name));
    }
}
