package io.kindsmith.codegen.internal.scaffold;

import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The options as the user typed them, and what is wrong with them. */
public final class Request {

    /** What can be given on the command line. */
    enum Option {
        GROUP("group"),
        KIND("kind"),
        API_VERSION("apiVersion"),
        PLURAL("plural"),
        SCOPE("scope"),
        CRD("crd"),
        WEBHOOKS("webhooks"),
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
    private final Problems problems;

    /** Takes the options by their property names. */
    public Request(Map<String, String> options, Problems problems) {
        this.problems = problems;
        options.forEach((name, value) -> Arrays.stream(Option.values())
                .filter(option -> option.property.equals(name))
                .findFirst()
                .ifPresentOrElse(
                        option -> set(option, value),
                        () -> problems.add(
                                Position.of("-D" + name),
                                "UnknownOption",
                                "the options are " + List.of(Option.values()))));
    }

    /** Sets an option. A blank value counts as none. */
    void set(Option option, String value) {
        if (!value.isBlank()) {
            values.put(option, value.strip());
        }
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

    /** Replaces control characters, so that a problem is printed on one line. */
    static String quote(String text) {
        return '"' + text.replaceAll("\\p{Cntrl}", "?") + '"';
    }
}
