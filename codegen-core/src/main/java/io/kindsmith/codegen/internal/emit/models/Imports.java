package io.kindsmith.codegen.internal.emit.models;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import io.kindsmith.codegen.internal.names.ReservedNames;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;

/** How one file spells its types. The first class to use a simple name keeps it, and any other is written in full. */
final class Imports {
    private static final String JAVA_LANG = "java.lang";

    private final String packageName;

    /** The package of the class that each simple name means. */
    private final Map<String, String> meanings = new HashMap<>();

    private final SortedSet<String> imported = new TreeSet<>();

    Imports(ClassName owner) {
        this.packageName = owner.packageName();
        // Templates write these names as they are, so no import may take them.
        for (String name : ReservedNames.IMPLICIT) {
            meanings.put(name, JAVA_LANG);
        }
        prefer(owner);
    }

    /** Keeps a class's simple name for it if it is in the file's own package. Call this before spelling any type. */
    void prefer(ClassName type) {
        if (type.packageName().equals(packageName)) {
            meanings.putIfAbsent(type.topLevelClassName().simpleName(), packageName);
        }
    }

    /** Returns the type as this file writes it. The only annotation that it may have is {@link Types#nullable}'s. */
    String spell(TypeName type) {
        String annotation = type.isAnnotated() ? "@" + spell(Types.NULLABLE) + " " : "";
        if (type instanceof ArrayTypeName array) {
            return spell(array.componentType()) + (annotation.isEmpty() ? "" : " ") + annotation + "[]";
        } else if (type instanceof ParameterizedTypeName generic) {
            StringJoiner arguments = new StringJoiner(", ", spell(generic.rawType(), annotation) + "<", ">");
            for (TypeName argument : generic.typeArguments()) {
                arguments.add(spell(argument));
            }
            return arguments.toString();
        }
        return type instanceof ClassName name ? spell(name, annotation) : type.toString();
    }

    private String spell(ClassName type, String annotation) {
        ClassName enclosing = type.enclosingClassName();
        String name = annotation + type.simpleName();
        if (enclosing != null) {
            return spell(enclosing, "") + "." + name;
        }
        String home = type.packageName();
        String meaning = meanings.putIfAbsent(type.simpleName(), home);
        if (meaning == null && !home.equals(packageName) && !home.equals(JAVA_LANG)) {
            imported.add(type.canonicalName());
        }
        return meaning == null || meaning.equals(home) ? name : home + "." + name;
    }

    /** Returns the imports of all that has been spelled. */
    String declarations() {
        StringBuilder lines = new StringBuilder();
        for (String name : imported) {
            lines.append("import ").append(name).append(";\n");
        }
        return lines.toString();
    }
}
