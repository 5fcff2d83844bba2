package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.client.Requirement.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A label selector: terms that must all hold. Immutable. An invalid key, value or term throws
 * {@link IllegalArgumentException} when the selector is built, so no value can add a term.
 */
public final class Selector {
    private static final Selector EVERYTHING = new Selector(List.of());

    /** The syntax has no word for "nothing", and an empty text would select everything on the server. */
    private static final Selector NOTHING = new Selector(List.of(
            Requirement.of("nothing", Operator.EXISTS, List.of()),
            Requirement.of("nothing", Operator.DOES_NOT_EXIST, List.of())));

    private static final String WORD = "[^\\s,=!<>()]";
    private static final Pattern TERM = Pattern.compile("\\s*+(?:!\\s*+(?<absent>" + WORD + "++)|(?<key>" + WORD
            + "++)(?:\\s*+(?<sign>==|!=|=|<|>)\\s*+(?<value>" + WORD
            + "*+)|\\s++(?<set>in|notin)\\s*+\\((?<values>[^()]*+)\\))?)\\s*+(?<end>,|\\z)");

    private final List<Requirement> requirements;

    private Selector(List<Requirement> requirements) {
        this.requirements = requirements.stream()
                .distinct()
                .sorted(Comparator.comparing(Requirement::key).thenComparing(Requirement::toString))
                .toList();
    }

    /** Returns the selector with no terms. */
    public static Selector everything() {
        return EVERYTHING;
    }

    /** Returns a selector that no object matches. */
    public static Selector nothing() {
        return NOTHING;
    }

    /** Reads kubectl's syntax, such as {@code app=web,tier in (a,b),!canary}. Blank text selects everything. */
    public static Selector parse(String text) {
        if (text.isBlank()) {
            return EVERYTHING;
        }
        List<Requirement> terms = new ArrayList<>();
        Matcher term = TERM.matcher(text);
        int at = 0;
        do {
            if (!term.region(at, text.length()).lookingAt()) {
                throw new IllegalArgumentException("Invalid label selector \"" + text + "\" at character " + (at + 1)
                        + ": expected k, !k, k=v, k!=v, k in (a,b), k notin (a,b), k>1 or k<1");
            }
            terms.add(requirement(term));
            at = term.end();
        } while (term.group("end").equals(","));
        return new Selector(terms);
    }

    private static Requirement requirement(Matcher term) {
        if (term.group("absent") != null) {
            return Requirement.of(term.group("absent"), Operator.DOES_NOT_EXIST, List.of());
        }
        String key = term.group("key");
        if (term.group("set") != null) {
            List<String> values = Arrays.stream(term.group("values").split(",", -1))
                    .map(String::strip)
                    .toList();
            return Requirement.of(key, term.group("set").equals("in") ? Operator.IN : Operator.NOT_IN, values);
        }
        if (term.group("sign") == null) {
            return Requirement.of(key, Operator.EXISTS, List.of());
        }
        Operator operator = switch (term.group("sign")) {
            case "!=" -> Operator.NOT_EQUALS;
            case ">" -> Operator.GREATER_THAN;
            case "<" -> Operator.LESS_THAN;
            default -> Operator.EQUALS;
        };
        return Requirement.of(key, operator, List.of(term.group("value")));
    }

    /** Selects the objects that have this label. */
    public static Selector of(String key, String value) {
        return of(Map.of(key, value));
    }

    /** Selects the objects that have all these labels. */
    public static Selector of(Map<String, String> labels) {
        return new Selector(labels.entrySet().stream()
                .map(label -> Requirement.of(label.getKey(), Operator.EQUALS, List.of(label.getValue())))
                .toList());
    }

    /** Converts an object's selector field. As in Kubernetes, an empty one selects everything and null nothing. */
    public static Selector from(@Nullable LabelSelector selector) {
        if (selector == null) {
            return NOTHING;
        }
        List<LabelSelectorRequirement> expressions =
                Objects.requireNonNullElse(selector.getMatchExpressions(), List.of());
        return of(Objects.requireNonNullElse(selector.getMatchLabels(), Map.of()))
                .and(new Selector(
                        expressions.stream().map(Selector::requirement).toList()));
    }

    private static Requirement requirement(LabelSelectorRequirement expression) {
        Operator operator = switch (String.valueOf(expression.getOperator())) {
            case "In" -> Operator.IN;
            case "NotIn" -> Operator.NOT_IN;
            case "Exists" -> Operator.EXISTS;
            case "DoesNotExist" -> Operator.DOES_NOT_EXIST;
            default ->
                throw new IllegalArgumentException("Invalid operator \"" + expression.getOperator()
                        + "\": expected In, NotIn, Exists or DoesNotExist");
        };
        return Requirement.of(
                Objects.requireNonNullElse(expression.getKey(), ""),
                operator,
                Objects.requireNonNullElse(expression.getValues(), List.of()));
    }

    /**
     * Returns the same terms as a value for an object's selector field.
     *
     * @throws IllegalArgumentException if a term has {@code <} or {@code >}, which such a field cannot hold
     */
    public LabelSelector toLabelSelector() {
        LabelSelector selector = new LabelSelector();
        for (Requirement term : requirements) {
            if (term.operator() == Operator.EQUALS && !selector.getMatchLabels().containsKey(term.key())) {
                selector.getMatchLabels().put(term.key(), term.values().get(0));
            } else {
                selector.getMatchExpressions()
                        .add(new LabelSelectorRequirement(term.key(), operator(term), new ArrayList<>(term.values())));
            }
        }
        return selector;
    }

    private static String operator(Requirement term) {
        return switch (term.operator()) {
            case EQUALS, IN -> "In";
            case NOT_EQUALS, NOT_IN -> "NotIn";
            case EXISTS -> "Exists";
            case DOES_NOT_EXIST -> "DoesNotExist";
            case GREATER_THAN, LESS_THAN ->
                throw new IllegalArgumentException("A selector field cannot hold the term " + term);
        };
    }

    /** Returns the selector with the terms of both. */
    public Selector and(Selector other) {
        return new Selector(Stream.concat(requirements.stream(), other.requirements.stream())
                .toList());
    }

    /** Returns whether every term holds for these labels. */
    public boolean matches(Map<String, String> labels) {
        for (Requirement requirement : requirements) {
            if (!requirement.matches(labels)) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether every term holds for the object's labels. */
    public boolean matches(HasMetadata object) {
        ObjectMeta metadata = object.getMetadata();
        return matches(metadata == null || metadata.getLabels() == null ? Map.of() : metadata.getLabels());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Selector that && requirements.equals(that.requirements);
    }

    @Override
    public int hashCode() {
        return requirements.hashCode();
    }

    /** Returns the text that {@link #parse} and the server read, with keys and values sorted. */
    @Override
    public String toString() {
        return requirements.stream().map(Requirement::toString).collect(Collectors.joining(","));
    }
}
