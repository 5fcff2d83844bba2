package io.kindsmith.validation.internal.cel;

import static dev.cel.common.types.SimpleType.STRING;

import com.google.re2j.Matcher;
import com.google.re2j.PatternSyntaxException;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.OptionalType;
import io.kindsmith.validation.internal.text.Formats;
import io.kindsmith.validation.internal.text.GoUrl;
import io.kindsmith.validation.internal.text.Names;
import io.kindsmith.validation.internal.text.Regexes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Kubernetes' regex and format libraries. */
final class TextFunctions {
    /** A named syntax, which lists what is wrong with a string. */
    private record Format(Function<String, List<String>> problems) {}

    private static final Library.Type<Format> FORMAT = Library.Type.opaque("kubernetes.NamedFormat", Format.class);
    private static final CelType STRINGS = ListType.create(STRING);

    private static final Map<String, Format> FORMATS = Map.ofEntries(
            Map.entry("dns1123Label", new Format(Names.DNS_LABEL::problems)),
            Map.entry("dns1123Subdomain", new Format(Names.SUBDOMAIN::problems)),
            Map.entry("dns1035Label", new Format(Names.DNS_1035_LABEL::problems)),
            Map.entry("dns1123LabelPrefix", new Format(Names.DNS_LABEL::prefixProblems)),
            Map.entry("dns1123SubdomainPrefix", new Format(Names.SUBDOMAIN::prefixProblems)),
            Map.entry("dns1035LabelPrefix", new Format(Names.DNS_1035_LABEL::prefixProblems)),
            Map.entry("qualifiedName", new Format(Names::qualifiedNameProblems)),
            Map.entry("labelValue", new Format(Names.LABEL_VALUE::problems)),
            Map.entry("uri", new Format(TextFunctions::uriProblems)),
            ofSchema("uuid", "does not match the UUID format"),
            ofSchema("byte", "invalid base64"),
            ofSchema("date", "invalid date"),
            ofSchema("datetime", "invalid datetime"));

    private TextFunctions() {}

    static void addTo(Library library) {
        Library.Type<String> text = Library.TEXT;
        library.method(
                text,
                "find",
                text,
                STRING,
                (input, regex) -> findAll(input, regex, 1).stream().findFirst().orElse(""));
        library.method(text, "findAll", text, STRINGS, (input, regex) -> findAll(input, regex, -1));
        library.add(
                "findAll",
                true,
                List.of(text, text, Library.INTEGER),
                STRINGS,
                values -> findAll((String) values[0], (String) values[1], (Long) values[2]));

        FORMATS.forEach(
                (name, format) -> library.add("format." + name, false, List.of(), FORMAT.cel(), none -> format));
        library.function(
                "format.named",
                text,
                OptionalType.create(FORMAT.cel()),
                name -> Optional.ofNullable(FORMATS.get(name)));
        library.method(
                FORMAT,
                "validate",
                text,
                OptionalType.create(STRINGS),
                (format, input) -> Optional.of(format.problems.apply(input)).filter(problems -> !problems.isEmpty()));
    }

    /** A negative limit is none. */
    private static List<String> findAll(String input, String regex, long limit) {
        Matcher matcher;
        try {
            matcher = Regexes.compile(regex).matcher(input);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("Illegal regex: " + e.getMessage(), e);
        }
        List<String> found = new ArrayList<>();
        int lastEnd = -1;
        while (found.size() != limit && matcher.find()) {
            // Go skips an empty match that touches the one before it.
            if (matcher.end() != lastEnd) {
                found.add(matcher.group());
            }
            lastEnd = matcher.end();
        }
        return found;
    }

    private static Map.Entry<String, Format> ofSchema(String name, String problem) {
        return Map.entry(name, new Format(text -> Formats.accepts(name, text) ? List.of() : List.of(problem)));
    }

    private static List<String> uriProblems(String text) {
        try {
            GoUrl.parseRequestUri(text);
            return List.of();
        } catch (IllegalArgumentException e) {
            return List.of(String.valueOf(e.getMessage()));
        }
    }
}
