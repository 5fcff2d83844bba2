package io.kindsmith.validation.internal.cel;

import static dev.cel.common.types.SimpleType.BOOL;
import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;

import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.OpaqueType;
import dev.cel.runtime.CelFunctionBinding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Collects functions, each with its CEL signature and its Java body. A body refuses input by throwing. */
final class Library {
    /** A CEL type, and the class of its values. */
    record Type<T>(CelType cel, Class<T> java) {
        static <T> Type<T> opaque(String name, Class<T> java) {
            return new Type<>(OpaqueType.create(name), java);
        }

        @SuppressWarnings("unchecked") // CEL checks the type of the items.
        static Type<List<Object>> listOf(CelType items) {
            return new Type<>(ListType.create(items), (Class<List<Object>>) (Class<?>) List.class);
        }
    }

    static final Type<String> TEXT = new Type<>(STRING, String.class);
    static final Type<Long> INTEGER = new Type<>(INT, Long.class);
    static final Type<Boolean> FLAG = new Type<>(BOOL, Boolean.class);

    private final Map<String, List<CelOverloadDecl>> overloads = new LinkedHashMap<>();
    private final Map<String, List<CelFunctionBinding>> bodies = new LinkedHashMap<>();

    /** Adds {@code name(a)}. */
    <A> void function(String name, Type<A> a, CelType result, Function<A, Object> body) {
        add(name, false, List.of(a), result, values -> body.apply(a.java.cast(values[0])));
    }

    /** Adds {@code name(a, b)}. */
    <A, B> void function(String name, Type<A> a, Type<B> b, CelType result, BiFunction<A, B, Object> body) {
        add(name, false, List.of(a, b), result, values -> body.apply(a.java.cast(values[0]), b.java.cast(values[1])));
    }

    /** Adds {@code a.name()}. */
    <A> void method(Type<A> a, String name, CelType result, Function<A, Object> body) {
        add(name, true, List.of(a), result, values -> body.apply(a.java.cast(values[0])));
    }

    /** Adds {@code a.name(b)}. */
    <A, B> void method(Type<A> a, String name, Type<B> b, CelType result, BiFunction<A, B, Object> body) {
        add(name, true, List.of(a, b), result, values -> body.apply(a.java.cast(values[0]), b.java.cast(values[1])));
    }

    /** Adds a function of any number of parameters. That of a method comes first. */
    void add(String name, boolean method, List<Type<?>> parameters, CelType result, Function<Object[], Object> body) {
        List<CelOverloadDecl> declared = overloads.computeIfAbsent(name, key -> new ArrayList<>());
        String id = "kubernetes_" + name + "_" + declared.size();
        List<CelType> types = parameters.stream().map(Type::cel).toList();
        declared.add(
                method
                        ? CelOverloadDecl.newMemberOverload(id, result, types)
                        : CelOverloadDecl.newGlobalOverload(id, result, types));
        bind(name, binding(id, parameters, body));
    }

    /** Gives a body to an overload that CEL itself declares. */
    void bind(String name, CelFunctionBinding body) {
        bodies.computeIfAbsent(name, key -> new ArrayList<>()).add(body);
    }

    /** CEL can choose among overloads of one or two parameters while it runs only if they are bound as such. */
    @SuppressWarnings("Immutable") // The bodies have no state.
    private static CelFunctionBinding binding(String id, List<Type<?>> parameters, Function<Object[], Object> body) {
        List<Class<?>> classes = parameters.stream().<Class<?>>map(Type::java).toList();
        return switch (classes.size()) {
            case 1 -> CelFunctionBinding.from(id, classes.get(0), a -> body.apply(new Object[] {a}));
            case 2 ->
                CelFunctionBinding.from(id, classes.get(0), classes.get(1), (a, b) -> body.apply(new Object[] {a, b}));
            default -> CelFunctionBinding.from(id, classes, body::apply);
        };
    }

    List<CelFunctionDecl> declarations() {
        return overloads.entrySet().stream()
                .map(function -> CelFunctionDecl.newFunctionDeclaration(function.getKey(), function.getValue()))
                .toList();
    }

    /**
     * Binds each function by its name too, which a call needs if its arguments' types are known only when it runs. CEL
     * keeps one binding for a name, so a function that is here must have all the overloads that such a call may mean.
     */
    List<CelFunctionBinding> bindings() {
        return bodies.entrySet().stream()
                .flatMap(function -> CelFunctionBinding.fromOverloads(function.getKey(), function.getValue()).stream())
                .toList();
    }
}
