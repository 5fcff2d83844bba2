package io.kindsmith.validation.internal.cel;

import static dev.cel.common.types.SimpleType.BOOL;
import static dev.cel.common.types.SimpleType.STRING;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.cel.common.types.CelType;
import dev.cel.common.types.OptionalType;
import dev.cel.compiler.CelCompiler;
import io.kindsmith.validation.Violation;
import io.kindsmith.validation.internal.schema.Rule;
import io.kindsmith.validation.internal.schema.Schema;
import io.kindsmith.validation.internal.schema.Trees;
import io.kindsmith.validation.internal.schema.UnusableSchemaException;
import io.kindsmith.validation.internal.schema.Violations;
import io.kindsmith.validation.internal.text.GoText;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One rule, ready to run, and the violation that it gives. */
final class CompiledRule {
    private static final int MAX_MESSAGE_BYTES = 5 * 1024;
    private static final Pattern PATH_STEP = Pattern.compile("^(?:\\.([^.\\[\\]]+)|\\['((?:[^'\\\\]|\\\\.)*)'\\])");

    /**
     * What a rule judges.
     *
     * @param self the value as CEL sees it
     * @param oldSelf likewise the value that it replaces, if any
     * @param unchanged whether the update leaves the value as it was
     */
    record Subject(String path, Object self, @Nullable Object oldSelf, boolean unchanged) {}

    private final Rule rule;
    private final Schema schema;
    private final Expression condition;
    private final @Nullable Expression message;
    /** The rule's fieldPath as the server reports it. */
    private final String fieldPath;

    /** Throws {@link UnusableSchemaException} if any part of the rule does not compile. */
    CompiledRule(Rule rule, Schema schema, SchemaTypes types) {
        this.rule = rule;
        this.schema = schema;
        CelType self = types.of(schema).orElseThrow(() -> new UnusableSchemaException("the value has no type"));
        CelCompiler compiler =
                Environment.compiler(types, self, rule.optionalOldSelf() ? OptionalType.create(self) : self);
        condition = new Expression(compiler, rule.rule(), BOOL);
        try {
            message = rule.messageExpression().isEmpty()
                    ? null
                    : new Expression(compiler, rule.messageExpression(), STRING);
        } catch (UnusableSchemaException e) {
            throw new UnusableSchemaException("in its messageExpression, " + e.getMessage());
        }
        fieldPath = resolve(rule.fieldPath(), schema);
    }

    private static String resolve(String jsonPath, Schema start) {
        String path = "";
        Schema schema = start;
        for (String rest = jsonPath; !rest.isEmpty(); ) {
            Matcher step = PATH_STEP.matcher(rest);
            if (!step.find()) {
                throw new UnusableSchemaException("its fieldPath " + jsonPath + " is not made of .name and ['name']");
            }
            String name = step.group(1) != null ? step.group(1) : step.group(2).replaceAll("\\\\(.)", "$1");
            path = schema.pathOf(path, name);
            schema = schema.field(name);
            if (schema == null) {
                throw new UnusableSchemaException("its fieldPath " + jsonPath + " does not refer to a valid field");
            }
            rest = rest.substring(step.end());
        }
        return path;
    }

    Optional<Violation> check(Subject subject, Budget budget) {
        if (condition.usesOldSelf && subject.oldSelf() == null && !rule.optionalOldSelf()) {
            return Optional.empty();
        }
        Map<String, Object> variables = variables(subject);
        if (rule.optionalOldSelf()) {
            variables.put("oldSelf", Optional.ofNullable(subject.oldSelf()));
        }
        try {
            if (condition.evaluate(variables, budget).equals(true)) {
                return Optional.empty();
            }
        } catch (EvaluationException e) {
            return Optional.of(Violations.invalid(subject.path(), schema.type, describe(e)));
        }
        if (subject.unchanged() && !condition.usesOldSelf) {
            return Optional.empty();
        }
        String field = Trees.child(subject.path(), fieldPath);
        String detail = message(subject, budget);
        if (budget.isSpent()) {
            return Optional.of(
                    Violations.invalid(
                            field,
                            schema.type,
                            "messageExpression evaluation failed due to running out of cost budget, no further validation rules will be run"));
        }
        // Where other checks quote the value, a rule's violation names its type.
        return Optional.of(
                switch (rule.reason()) {
                    case "FieldValueForbidden" -> Violations.forbidden(field, detail);
                    case "FieldValueRequired" -> Violations.required(field, detail);
                    case "FieldValueDuplicate" -> Violations.duplicate(field, schema.type);
                    default -> Violations.invalid(field, schema.type, detail);
                });
    }

    private static Map<String, Object> variables(Subject subject) {
        Map<String, Object> variables = new HashMap<>(Map.of("self", subject.self()));
        if (subject.oldSelf() != null) {
            variables.put("oldSelf", subject.oldSelf());
        }
        return variables;
    }

    private String describe(EvaluationException failure) {
        return switch (failure.kind) {
            case OBJECT_BUDGET ->
                "validation failed due to running out of cost budget, no further validation rules will be run";
            case RULE_BUDGET ->
                "'operation cancelled: actual cost limit exceeded': no further validation rules will be run due to call cost exceeds limit for rule: "
                        + rule.label();
            case NO_OVERLOAD ->
                "'no such overload': call arguments did not match a supported operator, function or macro signature for rule: "
                        + rule.label();
            case OTHER -> failure.getMessage() + " evaluating rule: " + rule.label();
        };
    }

    /** A messageExpression that fails, or gives anything but one short line, yields to the fixed message. */
    private String message(Subject subject, Budget budget) {
        String fixed = rule.message().isEmpty() ? "failed rule: " + rule.label() : rule.label();
        if (message == null) {
            return fixed;
        }
        // As on the server, oldSelf is never an optional here.
        Map<String, Object> variables = variables(subject);
        try {
            String text = message.evaluate(variables, budget) instanceof String result ? result.strip() : "";
            return text.isEmpty() || text.contains("\n") || GoText.length(text) > MAX_MESSAGE_BYTES ? fixed : text;
        } catch (EvaluationException e) {
            return fixed;
        }
    }
}
