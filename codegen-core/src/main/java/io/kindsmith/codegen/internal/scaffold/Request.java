package io.kindsmith.codegen.internal.scaffold;

import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The options as the user typed them, and what is wrong with them. */
public final class Request {

    /** What can be given on the command line. */
    public enum Option {
        GROUP("group"),
        KIND("kind"),
        API_VERSION("apiVersion"),
        PLURAL("plural"),
        SCOPE("scope"),
        CRD("crd"),
        TYPE("type"),
        ARTIFACT_ID("artifactId"),
        GROUP_ID("groupId"),
        VERSION("version"),
        PACKAGE("package");

        private final String property;

        Option(String property) {
            this.property = property;
        }

        @Override
        public String toString() {
            return "-D" + property;
        }
    }

    private final Map<Option, String> values = new EnumMap<>(Option.class);
    private final Problems problems = new Problems();

    /** Sets an option. A blank value is as good as none. */
    public Request with(Option option, @Nullable String value) {
        if (value != null && !value.isBlank()) {
            values.put(option, value.strip());
        }
        return this;
    }

    Problems problems() {
        return problems;
    }

    Optional<String> get(Option option) {
        return Optional.ofNullable(values.get(option));
    }

    /** Returns the option if it is given and valid, and reports it if it is invalid. */
    Optional<String> valid(Option option, Predicate<String> rule, String remedy) {
        Optional<String> value = get(option);
        value.filter(rule.negate())
                .ifPresent(text -> refuse(option, "InvalidValue", quote(text) + " is not allowed: " + remedy));
        return value.filter(rule);
    }

    /** Reports the option if it is given and is not what has been settled elsewhere. */
    void mustBe(Option option, String settled, String where) {
        get(option)
                .filter(text -> !text.equalsIgnoreCase(settled))
                .ifPresent(text -> refuse(
                        option,
                        "Contradiction",
                        where + " has " + settled + ", not " + quote(text) + ": leave it out"));
    }

    void refuse(Option option, String tag, String message) {
        problems.add(Position.of(option.toString()), tag, message);
    }

    /** Keeps a problem to its one line. */
    static String quote(String text) {
        return '"' + text.replaceAll("\\p{Cntrl}", "?") + '"';
    }
}
