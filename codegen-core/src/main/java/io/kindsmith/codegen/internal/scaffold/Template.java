package io.kindsmith.codegen.internal.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.names.Identifiers;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Fills in the templates beside this class. <code>{{name}}</code> is a value, and the lines between
 * <code>{{#flag}}</code> or <code>{{^flag}}</code> and <code>{{/flag}}</code> are kept if the flag is true or false.
 *
 * <p>Values are not escaped: each is a name that has been checked to hold no quote, bracket or space, and the YAML
 * templates quote those that could be read as a number or a boolean. A value is never searched for placeholders.
 */
final class Template {

    /** A Java variable, which gives way to the second name if the first is a keyword or in use. */
    record Variable(String name, String otherwise) {}

    private static final Pattern VALUE = Pattern.compile("\\{\\{([\\w:-]+)}}");
    private static final Pattern SECTION = Pattern.compile("(?ms)^\\{\\{([#^])(\\w+)}}\n(.*?)^\\{\\{/\\2}}\n");
    private static final Pattern IMPORT = Pattern.compile("(?m)^import (static )?[\\w.]+\\.(\\w+);\n+");
    private static final Pattern NOT_CODE = Pattern.compile("\"[^\"\n]*\"|//.*|(?s:/\\*.*?\\*/)|" + VALUE.pattern());
    private static final Pattern WORD = Pattern.compile("(?<![.\\w])\\w+");

    private Template() {}

    static String render(String name, Map<String, Object> values) {
        String text = sections(read(name), values);
        return name.endsWith(".java") ? java(text, values) : fill(text, values);
    }

    /** Returns the names that a Java template's own code uses. */
    static Set<String> words(String name) {
        return wordsIn(read(name));
    }

    /** A class is imported unless its name is taken, as it is for a kind called Result. Unused imports are dropped. */
    private static String java(String text, Map<String, Object> values) {
        Set<String> imports = new TreeSet<>();
        String body = IMPORT.matcher(text).replaceAll("");
        Set<String> taken = wordsIn(body);
        IMPORT.matcher(text)
                .results()
                .filter(line -> taken.contains(line.group(2)))
                .forEach(line -> imports.add(line.group().strip()));
        Map<String, Object> local = new HashMap<>(values);
        for (String key : VALUE.matcher(body)
                .results()
                .map(result -> result.group(1))
                .distinct()
                .toList()) {
            if (values.get(key) instanceof ClassName type && taken.add(type.simpleName())) {
                local.put(key, type.simpleName());
                if (!type.packageName().equals(values.get("package"))) {
                    imports.add("import " + type.canonicalName() + ";");
                }
            } else if (values.get(key) instanceof Variable variable) {
                boolean free = !Identifiers.isKeyword(variable.name()) && taken.add(variable.name());
                local.put(key, free ? variable.name() : variable.otherwise());
            }
        }
        String filled = fill(body, local);
        int afterPackage = filled.indexOf("\n\n") + 2;
        return filled.substring(0, afterPackage)
                + block(imports, true)
                + block(imports, false)
                + filled.substring(afterPackage);
    }

    private static String block(Set<String> imports, boolean statics) {
        String lines = imports.stream()
                .filter(line -> line.startsWith("import static ") == statics)
                .map(line -> line + "\n")
                .collect(Collectors.joining());
        return lines.isEmpty() ? "" : lines + "\n";
    }

    private static Set<String> wordsIn(String java) {
        return WORD.matcher(NOT_CODE.matcher(java).replaceAll(" "))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static String sections(String text, Map<String, Object> values) {
        return SECTION.matcher(text).replaceAll(section -> {
            boolean keep = (Boolean) value(values, section.group(2))
                    == section.group(1).equals("#");
            return keep ? Matcher.quoteReplacement(sections(section.group(3), values)) : "";
        });
    }

    private static String fill(String text, Map<String, Object> values) {
        return VALUE.matcher(text)
                .replaceAll(key ->
                        Matcher.quoteReplacement(value(values, key.group(1)).toString()));
    }

    private static Object value(Map<String, Object> values, String key) {
        return Objects.requireNonNull(values.get(key), () -> "A template needs " + key);
    }

    private static String read(String name) {
        try (InputStream in = Objects.requireNonNull(Template.class.getResourceAsStream(name + ".tmpl"), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
