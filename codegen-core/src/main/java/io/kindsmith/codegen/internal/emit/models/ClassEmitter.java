package io.kindsmith.codegen.internal.emit.models;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.shape.Shape;
import io.kindsmith.codegen.internal.shape.Site;
import io.kindsmith.codegen.internal.shape.ValueType;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes an object's class. Equality and {@code toString} are the runtime's, from the two lists of fields written here,
 * and Jackson sees only the fields, so the accessors are free to convert.
 */
final class ClassEmitter {
    private final Shape.OfObject shape;
    private final ClassName name;
    private final List<Property> properties;
    private final List<String> header;
    private final ClassName deepCopy;
    private final SourceFile file;

    private ClassEmitter(Shape.OfObject shape, ClassName deepCopy) {
        this.deepCopy = deepCopy;
        this.shape = shape;
        this.name = shape.name();
        this.properties = shape.fields().stream().map(Property::new).toList();
        this.header = shape.kind() == null ? List.of() : KindMembers.FIELDS;
        this.file = new SourceFile(name, imports(shape));
    }

    /** {@code deepCopy} is the generated class that knows the user's copiers. */
    static OutputFile emit(Shape.OfObject shape, ClassName deepCopy) {
        return new ClassEmitter(shape, deepCopy).emit();
    }

    private static Imports imports(Shape.OfObject shape) {
        Imports imports = new Imports(shape.name());
        for (Shape.Field field : shape.fields()) {
            Site site = field.type().site();
            if (site != null) {
                imports.prefer(site.group().className());
            } else if (field.type().innermost() instanceof ValueType.Existing existing) {
                imports.prefer(existing.reused().type());
            }
        }
        return imports;
    }

    private OutputFile emit() {
        Kind kind = shape.kind();
        file.javadoc(Docs.ofShape(shape));
        // Models are Serializable because fabric8's kinds must be, not to be stored that way.
        file.annotation("""
                @$Generated("io.kindsmith")
                @SuppressWarnings("serial")
                """);
        if (kind != null) {
            KindMembers.annotations(file, kind);
        }
        file.open("""
                @$NullMarked
                public final class $1 extends $Model implements $2$DeepCopyable<$1> {
                """, name, kind == null ? "" : KindMembers.interfaces(file, kind));
        if (kind != null) {
            KindMembers.fields(file, kind);
        }
        properties.forEach(this::addField);
        file.member("""
                /** $2 */
                public $1() {}

                /** Returns an empty builder. */
                public static Builder builder() {
                    return new Builder(new $1());
                }

                /** Returns a builder that starts from a deep copy of this. */
                public Builder toBuilder() {
                    return new Builder(deepCopy());
                }
                """, name, kind == null ? "Sets no field." : "Sets only the API version and the kind.");
        if (kind != null) {
            KindMembers.accessors(file);
        }
        properties.forEach(this::addAccessors);
        addDeepCopy();
        addFieldLists();
        BuilderEmitter.emit(file, name, properties, kind);
        file.close();
        return file.finish();
    }

    private void addField(Property property) {
        file.annotation("@$JsonProperty($1)", Types.literal(property.field().jsonName()));
        if (property.type().innermost() instanceof ValueType.Existing existing) {
            String prefix = mapSteps(property.type());
            List<String> members = new ArrayList<>();
            addPaths("lists", prefix, existing.reused().requiredLists(), members);
            addPaths("maps", prefix, existing.reused().requiredMaps(), members);
            if (!members.isEmpty()) {
                file.list("@$WriteEmpty(", members, ")");
            }
        }
        file.member("private $1 $2;", Types.nullable(property.storedType()), property.variable());
    }

    /** Adds an annotation's member in pieces, between which a line may break. */
    private static void addPaths(String member, String prefix, List<String> paths, List<String> pieces) {
        for (int i = 0; i < paths.size(); i++) {
            String path = Types.literal(prefix + paths.get(i));
            pieces.add((i == 0 ? member + " = {" : "") + path + (i == paths.size() - 1 ? "}" : ""));
        }
    }

    private static String mapSteps(ValueType type) {
        if (type instanceof ValueType.ListOf list) {
            return mapSteps(list.element());
        }
        return type instanceof ValueType.MapOf map ? "*." + mapSteps(map.element()) : "";
    }

    private void addAccessors(Property property) {
        Shape.Field field = property.field();
        String stored = property.variable();
        if (property.isConverted()) {
            addGetter(field.stem(), property.exposedType(), property.convert("decode", file), Docs.ofField(property));
            addSetter(property, field.stem(), property.exposedType(), property.convert("encode", file));
            addGetter(field.textStem(), property.storedType(), stored, Docs.ofText(property));
        } else {
            addGetter(field.stem(), property.storedType(), stored, Docs.ofField(property));
        }
        addSetter(property, property.storedStem(), property.storedType(), stored);
        if (field.nullable()) {
            addExplicitNull(property);
        }
    }

    private void addGetter(String stem, TypeName returned, String value, String javadoc) {
        file.javadoc(javadoc);
        file.member("""
                public $1 get$2() {
                    return $3;
                }
                """, Types.nullable(returned), stem, value);
    }

    private void addSetter(Property property, String stem, TypeName taken, String value) {
        file.open("""
                /** Sets {@link #get$1()}. Null leaves the field out. */
                public void set$1($2 $3) {
                """, stem, Types.nullable(taken), property.variable());
        file.line("this.$1 = $2;", property.variable(), value);
        if (property.field().nullable()) {
            file.line("explicitNull($1, false);", Types.literal(property.field().jsonName()));
        }
        file.close();
    }

    /** {@code setFee(null)} leaves the field out, as with any other, so Jackson needs a setter of its own. */
    private void addExplicitNull(Property property) {
        Shape.Field field = property.field();
        file.member(
                """
                /** Whether {@link #get$1()} is an explicit null, and not just absent. */
                public boolean is$1Null() {
                    return hasExplicitNull($2);
                }

                /** Makes {@link #get$1()} an explicit null, which is written out. */
                public void set$1Null() {
                    this.$3 = null;
                    explicitNull($2, true);
                }

                @$JsonProperty($2)
                private void read$1($4 $3) {
                    this.$3 = $3;
                    explicitNull($2, $3 == null);
                }
                """,
                field.stem(),
                Types.literal(field.jsonName()),
                field.variable(),
                Types.nullable(property.storedType()));
    }

    private void addDeepCopy() {
        file.open("""
                @Override
                public $1 deepCopy() {
                """, name);
        file.line("$1 copy = new $1();", name);
        if (!header.isEmpty()) {
            KindMembers.copy(file);
        }
        for (Property property : properties) {
            file.line("copy.$1 = $2;", property.variable(), copy(property));
        }
        file.line("""
                copyExtrasTo(copy);
                return copy;
                """);
        file.close();
    }

    private String copy(Property property) {
        ValueType type = property.type();
        String source = property.variable().equals("copy") ? "this.copy" : property.variable();
        if (type instanceof ValueType.Generated) {
            return file.format("$1 == null ? null : $1.deepCopy()", source);
        } else if (type.element() instanceof ValueType.Generated generated) {
            return file.format("$Copies.<$1>$2($3, $1::deepCopy)", generated.type(), container(type), source);
        } else if (type.innermost() instanceof ValueType.Existing existing
                && !existing.reused().fabric8()) {
            return copyUsersOwn(type, source, 1);
        } else if (type.element() != null || type instanceof ValueType.Existing || type instanceof ValueType.Json) {
            return file.format("$Copies.<$1>of($2)", property.storedType(), source);
        }
        return source;
    }

    private String copyUsersOwn(ValueType type, String source, int depth) {
        ValueType element = type.element();
        if (element == null) {
            return file.format("copyExisting($1, $2::of)", source, deepCopy);
        }
        String item = "item" + depth;
        return file.format(
                "$Copies.$1($2, $3 -> $4)", container(type), source, item, copyUsersOwn(element, item, depth + 1));
    }

    private static String container(ValueType type) {
        return type instanceof ValueType.ListOf ? "list" : "map";
    }

    private void addFieldLists() {
        List<String> names = new ArrayList<>(header);
        List<String> variables = new ArrayList<>(header);
        for (Shape.Field field : shape.fields()) {
            names.add(field.jsonName());
            variables.add(field.variable());
        }
        names.replaceAll(Types::literal);
        file.open("""
                @Override
                protected $List<String> fieldNames() {
                """);
        file.list("return $List.<String>of(", names, ");");
        file.close();
        file.open("""
                @Override
                protected @$Nullable Object[] fieldValues() {
                """);
        file.list("return new @$Nullable Object[] {", variables, "};");
        file.close();
    }
}
