package io.kindsmith.validation.internal.cel;

import io.kindsmith.validation.Violation;
import io.kindsmith.validation.internal.schema.Rule;
import io.kindsmith.validation.internal.schema.Schema;
import io.kindsmith.validation.internal.schema.Trees;
import io.kindsmith.validation.internal.schema.UnusableSchemaException;
import io.kindsmith.validation.internal.schema.Updates;
import io.kindsmith.validation.internal.text.GoText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rules of one version of a CRD, compiled. Thread-safe. */
public final class RuleValidator {
    private final Schema root;
    private final Map<Schema, List<CompiledRule>> rules = new HashMap<>();
    private final List<String> problems = new ArrayList<>();

    public RuleValidator(Schema root) {
        this.root = root;
        compile(root, new SchemaTypes());
    }

    private void compile(Schema schema, SchemaTypes types) {
        List<CompiledRule> compiled = new ArrayList<>();
        for (Rule rule : schema.rules) {
            try {
                compiled.add(new CompiledRule(rule, schema, types));
            } catch (UnusableSchemaException e) {
                problems.add("the CEL rule " + GoText.quote(rule.rule().strip()) + " at "
                        + (schema.place.isEmpty() ? "the root" : schema.place) + " (" + e.getMessage() + ")");
            }
        }
        rules.put(schema, compiled);
        schema.children().filter(child -> child.hasRules).forEach(child -> compile(child, types));
    }

    /** Describes the rules that do not compile. */
    public List<String> problems() {
        return List.copyOf(problems);
    }

    /**
     * Runs the rules on an object that replaces {@code old}, unless that is null.
     *
     * @throws UnusableSchemaException if any rule does not compile
     */
    public List<Violation> validate(@Nullable Object old, Object object) {
        if (!problems.isEmpty()) {
            throw new UnusableSchemaException(String.join(" and ", problems));
        }
        Run run = new Run();
        run.visit(root, old, object, "", false);
        return run.violations;
    }

    /** One walk over one object. It ends early when the budget is spent. */
    private final class Run {
        final List<Violation> violations = new ArrayList<>();
        final Budget budget = new Budget();

        void visit(
                @Nullable Schema schema,
                @Nullable Object old,
                @Nullable Object value,
                String path,
                boolean inUnchanged) {
            if (schema == null || !schema.hasRules || value == null || budget.isSpent()) {
                return;
            }
            boolean unchanged = inUnchanged || Updates.unchanged(schema, old, value);
            if (!schema.rules.isEmpty()) {
                var subject = new CompiledRule.Subject(
                        path, Values.of(schema, value), old == null ? null : Values.of(schema, old), unchanged);
                for (CompiledRule rule : Objects.requireNonNull(rules.get(schema))) {
                    if (!budget.isSpent()) {
                        rule.check(subject, budget).ifPresent(violations::add);
                    }
                }
            }
            Trees.map(value)
                    .forEach((name, child) -> visit(
                            schema.field(name), Trees.get(old, name), child, schema.pathOf(path, name), unchanged));
            List<@Nullable Object> list = Trees.list(value);
            UnaryOperator<@Nullable Object> oldItems = Updates.oldItems(schema, old);
            for (int i = 0; i < list.size(); i++) {
                visit(schema.items, oldItems.apply(list.get(i)), list.get(i), path + "[" + i + "]", unchanged);
            }
        }
    }
}
