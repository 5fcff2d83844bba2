package io.kindsmith.codegen.internal.shape.naming;

import io.kindsmith.codegen.internal.names.Identifiers;
import io.kindsmith.codegen.internal.names.Words;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Names the fields of a class and the constants of an enum. The order of the input plays no part. */
final class MemberNames {
    /** The stems of the getters that every model has. */
    private static final Set<String> MODEL_STEMS = Set.of("Class", "AdditionalProperties");

    /** And those that a kind has from HasMetadata. */
    private static final Set<String> KIND_STEMS =
            Set.of("ApiVersion", "Kind", "Metadata", "Plural", "Singular", "FullResourceName", "Finalizers");

    /** A variable called {@code java} would hide the package where a class has to be written in full. */
    private static final Set<String> PACKAGES = Set.of("java", "io");

    private static final Set<String> CONSTANTS = Set.of("UNRECOGNIZED", "TEXT_CODEC");

    record FieldName(String stem, String textStem, String variable) {}

    private MemberNames() {}

    /** Returns the names for each JSON name. One that Java can spell as it is has the first choice. */
    static Map<String, FieldName> fields(Collection<String> jsonNames, boolean ofKind, String packageName) {
        Set<String> inherited = new HashSet<>(MODEL_STEMS);
        Set<String> variables = new HashSet<>();
        if (ofKind) {
            inherited.addAll(KIND_STEMS);
            variables.addAll(List.of("apiVersion", "kind", "metadata"));
        }
        List<String> ordered = jsonNames.stream()
                .sorted(Comparator.comparing((String name) -> !name.matches("[a-z][A-Za-z0-9]*"))
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        Map<String, String> wishes = new LinkedHashMap<>();
        for (String name : ordered) {
            String stem = Words.upperCamel(name);
            wishes.put(name, inherited.contains(stem) ? stem + "_" : stem);
        }
        Set<String> taken = new HashSet<>();
        Map<String, String> stems = settle(wishes, taken);

        Map<String, FieldName> names = new HashMap<>();
        for (String name : ordered) {
            String stem = stems.getOrDefault(name, name);
            String variable = legal(Words.lowerFirst(stem.replaceFirst("(?<=.)_$", "")));
            if (PACKAGES.contains(variable) || packageName.startsWith(variable + ".")) {
                variable += "_";
            }
            names.put(name, new FieldName(stem, claim(stem + "AsString", taken), claim(variable, variables)));
        }
        return names;
    }

    /** Returns the constant for each value, in the order given. */
    static Map<String, String> constants(List<String> values) {
        Map<String, List<String>> rivals = values.stream()
                .sorted(Comparator.comparing(MemberNames::spellingRank).thenComparing(Comparator.naturalOrder()))
                .collect(Collectors.groupingBy(Words::constant, LinkedHashMap::new, Collectors.toList()));
        Map<String, String> wishes = new LinkedHashMap<>();
        rivals.forEach((plain, same) -> wishes.put(same.get(0), legalConstant(plain)));
        rivals.forEach((plain, same) ->
                same.stream().skip(1).forEach(value -> wishes.put(value, legalConstant(bySpelling(value, plain)))));
        Map<String, String> settled = settle(wishes, new HashSet<>());
        Map<String, String> constants = new LinkedHashMap<>();
        values.forEach(value -> constants.put(value, settled.getOrDefault(value, value)));
        return constants;
    }

    /** Of {@code DROP}, {@code Drop} and {@code drop}, the first that there is becomes the plain constant. */
    private static int spellingRank(String value) {
        return value.matches("[\\p{L}\\d]+|[A-Z\\d]+(_[A-Z\\d]+)+") ? 0 : 1;
    }

    private static String bySpelling(String value, String plain) {
        String withSymbols = Words.constantWithSymbols(value);
        if (!withSymbols.equals(plain)) {
            return withSymbols;
        }
        return plain + (value.equals(value.toLowerCase(Locale.ROOT)) ? "_LOWERCASE" : "_CAMEL_CASE");
    }

    /** Assigns every free name first and then numbers the clashes, so a numbered name never displaces a real one. */
    private static Map<String, String> settle(Map<String, String> wishes, Set<String> taken) {
        Map<String, String> names = new HashMap<>();
        wishes.forEach((key, wish) -> {
            if (taken.add(wish)) {
                names.put(key, wish);
            }
        });
        wishes.forEach((key, wish) -> names.computeIfAbsent(key, unused -> claim(wish, taken)));
        return names;
    }

    private static String claim(String wish, Set<String> taken) {
        String separator = Character.isDigit(wish.charAt(wish.length() - 1)) ? "_" : "";
        String name = wish;
        for (int number = 2; !taken.add(name); number++) {
            name = wish + separator + number;
        }
        return name;
    }

    private static String legalConstant(String name) {
        return CONSTANTS.contains(name) ? name + "_" : legal(name);
    }

    private static String legal(String name) {
        if (!Character.isJavaIdentifierStart(name.codePointAt(0))) {
            return "_" + name;
        }
        return Identifiers.isKeyword(name) ? name + "_" : name;
    }
}
