package io.kindsmith.codegen.internal.shape.naming;

import io.kindsmith.codegen.internal.names.Identifiers;
import io.kindsmith.codegen.internal.names.ReservedNames;
import io.kindsmith.codegen.internal.names.Words;
import io.kindsmith.codegen.internal.outline.Outline;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Names the fields of a class and the constants of an enum. The order of the input plays no part. */
final class MemberNames {
    /** A kind's builder has methods for these parts of its metadata, unless a field has the stem. */
    private static final Set<String> METADATA_STEMS = Set.of("Name", "Namespace", "Labels", "Annotations");

    /** A variable called {@code java} would hide the package where a class has to be written in full. */
    private static final Set<String> PACKAGES = Set.of("java", "io");

    private static final Pattern LOWER_CAMEL = Pattern.compile("[a-z][A-Za-z0-9]*");

    record FieldName(String stem, String textStem, String variable) {}

    private MemberNames() {}

    /**
     * Returns the names for each JSON name. The lock has the first choice, and then one that Java can spell as it is.
     *
     * @param usedTypes the names of the fields' types, as the class spells them
     * @param locked the class in {@code version} of the lock
     */
    static Map<String, FieldName> fields(
            Collection<String> jsonNames,
            boolean ofKind,
            String packageName,
            Collection<String> usedTypes,
            Outline.@Nullable Type locked,
            Outline.Version version) {
        Set<String> inherited = new HashSet<>(ofKind ? ReservedNames.KIND_STEMS : ReservedNames.MODEL_STEMS);
        Set<String> variables = new HashSet<>(ofKind ? List.of("apiVersion", "kind", "metadata") : List.of());
        Set<String> taken = new HashSet<>();
        Map<String, String> stems = new HashMap<>();
        Map<String, String> textStems = new HashMap<>();
        if (locked != null) {
            liveFirst(locked.fields(), Outline.Field::retired, (name, field) -> {
                String text = version.textStem(field);
                if (!inherited.contains(field.stem()) && taken.add(field.stem())) {
                    stems.put(name, field.stem());
                }
                if (text != null && taken.add(text)) {
                    textStems.put(name, text);
                }
            });
            inherited.addAll(ofKind ? METADATA_STEMS : Set.of());
        }
        List<String> ordered = jsonNames.stream()
                .sorted(Comparator.comparing(
                                (String name) -> !LOWER_CAMEL.matcher(name).matches())
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        Map<String, String> wishes = new LinkedHashMap<>();
        for (String name : ordered) {
            String stem = Words.upperCamel(name);
            wishes.put(name, inherited.contains(stem) ? stem + "_" : stem);
        }
        wishes.keySet().removeAll(stems.keySet());
        stems.putAll(settle(wishes, taken));

        Map<String, FieldName> names = new HashMap<>();
        for (String name : ordered) {
            String stem = stems.getOrDefault(name, name);
            String bare = stem.length() > 1 && stem.endsWith("_") ? stem.substring(0, stem.length() - 1) : stem;
            String variable = legal(Words.lowerFirst(bare));
            // A lock may spell a class with a small letter, and a variable would hide that as it does a package.
            if (PACKAGES.contains(variable) || packageName.startsWith(variable + ".") || usedTypes.contains(variable)) {
                variable += "_";
            }
            String textStem = textStems.computeIfAbsent(name, unused -> claim(stem + "AsString", taken));
            names.put(name, new FieldName(stem, textStem, claim(variable, variables)));
        }
        return names;
    }

    /** Returns the constant for each value, in the order given. */
    static Map<String, String> constants(List<String> values, Outline.@Nullable Type locked) {
        Map<String, List<String>> rivals = values.stream()
                .sorted(Comparator.comparing(MemberNames::spellingRank).thenComparing(Comparator.naturalOrder()))
                .collect(Collectors.groupingBy(Words::constant, LinkedHashMap::new, Collectors.toList()));
        Map<String, String> wishes = new LinkedHashMap<>();
        rivals.forEach((plain, same) -> wishes.put(same.get(0), legalConstant(plain)));
        rivals.forEach((plain, same) ->
                same.stream().skip(1).forEach(value -> wishes.put(value, legalConstant(bySpelling(value, plain)))));
        Set<String> taken = new HashSet<>();
        Map<String, String> settled = new HashMap<>();
        if (locked != null) {
            liveFirst(locked.constants(), Outline.Constant::retired, (value, constant) -> {
                if (!ReservedNames.CONSTANTS.contains(constant.name()) && taken.add(constant.name())) {
                    settled.put(value, constant.name());
                }
            });
        }
        wishes.keySet().removeAll(settled.keySet());
        // A new "drop" beside a locked "Drop" is told apart by its spelling, as it is without a lock.
        wishes.replaceAll(
                (value, wish) -> taken.contains(wish) ? legalConstant(bySpelling(value, Words.constant(value))) : wish);
        settled.putAll(settle(wishes, taken));
        Map<String, String> constants = new LinkedHashMap<>();
        values.forEach(value -> constants.put(value, settled.getOrDefault(value, value)));
        return constants;
    }

    /** A name that was retired and then given out by hand belongs to its new owner. */
    private static <T> void liveFirst(Map<String, T> members, Predicate<T> retired, BiConsumer<String, T> action) {
        members.entrySet().stream()
                .sorted(Comparator.comparing(member -> retired.test(member.getValue())))
                .forEach(member -> action.accept(member.getKey(), member.getValue()));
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
        return ReservedNames.CONSTANTS.contains(name) ? name + "_" : legal(name);
    }

    private static String legal(String name) {
        if (!Character.isJavaIdentifierStart(name.codePointAt(0))) {
            return "_" + name;
        }
        return Identifiers.isKeyword(name) ? name + "_" : name;
    }
}
