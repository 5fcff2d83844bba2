package io.kindsmith.validation.internal.cel;

import static dev.cel.common.types.SimpleType.DYN;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.types.CelType;
import dev.cel.compiler.CelCompiler;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import io.kindsmith.validation.internal.schema.UnusableSchemaException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** A type-checked CEL expression. */
final class Expression {
    final boolean usesOldSelf;
    private final CelRuntime.Program program;
    /** Each call, by the id of the operand that is evaluated just before it. */
    private final Map<Long, CelExpr.CelCall> nextCalls = new HashMap<>();

    /** Throws {@link UnusableSchemaException} if the source does not compile, or gives another type. */
    Expression(CelCompiler compiler, String source, CelType result) {
        try {
            CelAbstractSyntaxTree tree = compiler.compile(source).getAst();
            if (!tree.getResultType().equals(result) && !tree.getResultType().equals(DYN)) {
                throw new UnusableSchemaException("it must evaluate to a " + result.name());
            }
            usesOldSelf = tree.getReferenceMap().values().stream()
                    .anyMatch(reference -> reference.name().equals("oldSelf"));
            CelNavigableAst.fromAst(tree)
                    .getRoot()
                    .allNodes()
                    .filter(node -> node.getKind() == CelExpr.ExprKind.Kind.CALL)
                    .map(node -> node.expr().call())
                    .forEach(call -> call.args().reverse().stream()
                            .findFirst()
                            .or(call::target)
                            .ifPresent(operand -> nextCalls.put(operand.id(), call)));
            program = Environment.program(tree);
        } catch (CelValidationException e) {
            throw new UnusableSchemaException(e.getErrors().stream()
                    .map(issue -> issue.getMessage().replace(" (in container '')", ""))
                    .distinct()
                    .collect(Collectors.joining("; ")));
        } catch (CelEvaluationException e) {
            throw new UnusableSchemaException(String.valueOf(e.getMessage()));
        }
    }

    Object evaluate(Map<String, Object> variables, Budget budget) throws EvaluationException {
        budget.startExpression();
        try {
            return program.trace(variables, (step, result) -> {
                Values.requireReadable(result);
                budget.charge(step, result);
                CelExpr.CelCall next = nextCalls.get(step.id());
                if (next != null) {
                    budget.requireAffordable(next);
                }
            });
        } catch (Budget.Spent e) {
            budget.stop();
            throw new EvaluationException(e.kind, "the cost limit is exceeded");
        } catch (CelEvaluationException e) {
            throw EvaluationException.from(e);
        }
    }
}
