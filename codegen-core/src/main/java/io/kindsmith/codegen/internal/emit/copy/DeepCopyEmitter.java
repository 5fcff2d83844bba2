package io.kindsmith.codegen.internal.emit.copy;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import io.kindsmith.codegen.internal.model.ClassCopy;
import io.kindsmith.codegen.internal.model.CopyPlan;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.names.NameScope;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Writes {@code DeepCopy}: one method for each class of the annotated kinds, and a table that picks among them. */
public final class DeepCopyEmitter {
    private static final String RUNTIME = "io.kindsmith.runtime.copy";
    private static final ClassName COPIER = ClassName.get(RUNTIME, "Copier");
    private static final ClassName BUILDER = COPIER.nestedClass("Builder");
    private static final ClassName HIDDEN_FIELDS = ClassName.get(RUNTIME, "HiddenFields");

    /**
     * A class file holds 65,535 constants. A field takes up to 10 and a class about 20, so a group of classes of this
     * weight fits, and so does the method that registers them.
     */
    private static final int GROUP_WEIGHT = 4_000;

    private static final int CLASS_WEIGHT = 4;

    private final ClassName self;
    private final CopyPlan plan;
    private final List<ClassCopy> classes;
    private final List<String> reflective;
    private final NameScope methodNames = new NameScope(List.of());

    private DeepCopyEmitter(Api api, CopyPlan plan) {
        Set<String> needed = new HashSet<>();
        api.resources().forEach(resource -> needed.addAll(plan.parts().getOrDefault(resource.type(), Set.of())));
        plan.supplied().forEach(copier -> needed.addAll(plan.parts().getOrDefault(copier.type(), Set.of())));
        this.reflective = plan.reflective().stream().filter(needed::contains).toList();
        this.self = api.entryPoint("DeepCopy");
        this.plan = plan;
        this.classes = plan.classes().stream()
                .filter(copy -> needed.contains(copy.type().reflectionName()))
                .toList();
    }

    public static List<OutputFile> emit(Api api, CopyPlan plan) {
        return List.of(OutputFile.of(api.packageName(), new DeepCopyEmitter(api, plan).deepCopy()));
    }

    private TypeSpec deepCopy() {
        TypeSpec.Builder type = TypeSpec.classBuilder(self)
                .addJavadoc("Deep copies of this API's objects, made field by field.\n")
                .addModifiers(PUBLIC, FINAL)
                .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
        if (classes.isEmpty()
                && reflective.isEmpty()
                && plan.immutables().isEmpty()
                && plan.supplied().isEmpty()) {
            return type.addMethod(of(CodeBlock.of("$T.of", ClassName.get(RUNTIME, "Copies"))))
                    .build();
        }
        type.addAnnotation(suppressions())
                .addField(FieldSpec.builder(COPIER, "COPIER", PRIVATE, STATIC, FINAL)
                        .initializer("copier()")
                        .build())
                .addMethod(of(CodeBlock.of("COPIER.copy")));
        if (classes.stream().anyMatch(CopyMethods::reachesHiddenFields)) {
            type.addField(FieldSpec.builder(HIDDEN_FIELDS, "FIELDS", PRIVATE, STATIC, FINAL)
                    .initializer("$T.of($T.lookup())", HIDDEN_FIELDS, MethodHandles.class)
                    .build());
        }

        MethodSpec.Builder copier = MethodSpec.methodBuilder("copier")
                .addModifiers(PRIVATE, STATIC)
                .returns(COPIER)
                .addStatement("$T builder = $T.builder()", BUILDER, COPIER);
        plan.immutables().forEach(immutable -> copier.addStatement("builder.immutable($T.class)", immutable));
        plan.supplied()
                .forEach(supplied -> copier.addStatement(
                        "builder.addWithSubtypes($T.class, $T::$N)",
                        supplied.type(),
                        supplied.owner(),
                        supplied.method()));
        reflective.forEach(name -> copier.addStatement("builder.addByReflection($S)", name));
        List<List<ClassCopy>> groups = groups();
        List<MethodSpec> methods = groups.size() == 1 ? register(classes, self, copier) : List.of();
        for (int i = 0; groups.size() > 1 && i < groups.size(); i++) {
            ClassName name = self.nestedClass("Group" + (i + 1));
            type.addType(group(name, groups.get(i)));
            copier.addStatement("$T.addTo(builder)", name);
        }
        type.addMethod(copier.addStatement("return builder.build()").build()).addMethods(methods);
        if (classes.stream().anyMatch(copy -> copy.creation() instanceof ClassCopy.Creation.HiddenCall)) {
            type.addMethod(HiddenConstructors.method());
        }
        return type.build();
    }

    private static MethodSpec of(CodeBlock delegate) {
        TypeName nullable =
                ClassName.OBJECT.annotated(AnnotationSpec.builder(ClassName.get("org.jspecify.annotations", "Nullable"))
                        .build());
        TypeVariableName t = TypeVariableName.get("T", nullable);
        return MethodSpec.methodBuilder("of")
                .addJavadoc("""
                        Returns a copy that equals {@code source} and shares nothing mutable with it, or null for null.
                        It takes an object of any kind in this API, any part of one, and collections of those.

                        @throws IllegalArgumentException if it meets an object of a class that it does not know
                        """)
                .addModifiers(PUBLIC, STATIC)
                .addTypeVariable(t)
                .returns(t)
                .addParameter(t, "source")
                .addStatement("return $L(source)", delegate)
                .build();
    }

    private TypeSpec group(ClassName name, List<ClassCopy> members) {
        MethodSpec.Builder addTo =
                MethodSpec.methodBuilder("addTo").addModifiers(STATIC).addParameter(BUILDER, "builder");
        List<MethodSpec> methods = register(members, name, addTo);
        return TypeSpec.classBuilder(name)
                .addJavadoc("As many copies as fit in one class file.\n")
                .addModifiers(PRIVATE, STATIC, FINAL)
                .addMethod(addTo.build())
                .addMethods(methods)
                .build();
    }

    /** Adds a line for each class to {@code table}, and returns the methods that those lines name. */
    private List<MethodSpec> register(List<ClassCopy> members, ClassName home, MethodSpec.Builder table) {
        List<MethodSpec> methods = new ArrayList<>();
        for (ClassCopy copy : members) {
            if (copy.creation() instanceof ClassCopy.Creation.Share) {
                table.addStatement("builder.add($T.class, $T.identity())", copy.type(), UnaryOperator.class);
            } else {
                MethodSpec method = CopyMethods.of(
                        copy,
                        methodNames.claim("copy" + String.join("", copy.type().simpleNames())));
                table.addStatement("builder.add($T.class, $T::$N)", copy.type(), home, method);
                methods.add(method);
            }
        }
        return methods;
    }

    private List<List<ClassCopy>> groups() {
        List<List<ClassCopy>> groups = new ArrayList<>();
        int weight = GROUP_WEIGHT;
        for (ClassCopy copy : classes) {
            int own = CLASS_WEIGHT
                    + copy.steps().size()
                    + CopyMethods.arguments(copy).size();
            if (weight + own > GROUP_WEIGHT) {
                groups.add(new ArrayList<>());
                weight = 0;
            }
            groups.get(groups.size() - 1).add(copy);
            weight += own;
        }
        return groups;
    }

    /** A null field stays null in a copy, whatever the accessors say of nullness. */
    private AnnotationSpec suppressions() {
        List<String> names = new ArrayList<>(List.of("NullAway"));
        if (plan.deprecated()) {
            names.addAll(List.of("deprecation", "removal"));
        }
        if (classes.stream().anyMatch(copy -> !copy.typeVariables().isEmpty() || CopyMethods.needsUncheckedCode(copy))
                || plan.supplied().stream().anyMatch(CopyPlan.Supplied::generic)) {
            names.addAll(List.of("rawtypes", "unchecked"));
        }
        CodeBlock list = names.stream().map(name -> CodeBlock.of("$S", name)).collect(CodeBlock.joining(", "));
        return AnnotationSpec.builder(SuppressWarnings.class)
                .addMember("value", names.size() == 1 ? "$L" : "{$L}", list)
                .build();
    }
}
