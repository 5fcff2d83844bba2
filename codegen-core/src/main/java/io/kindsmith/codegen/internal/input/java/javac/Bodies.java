package io.kindsmith.codegen.internal.input.java.javac;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognises the few kinds of method body that matter for copying. Names in a body are not resolved. */
public final class Bodies {
    /**
     * {@code this.field = value}, or {@code field = value} where no parameter hides the field.
     *
     * @param always whether it is a statement of the body itself, and not of a branch or a loop
     */
    public record Assignment(String field, ExpressionTree value, boolean always) {}

    private Bodies() {}

    /** Returns the field that a method returns, if it does nothing else. */
    public static @Nullable String returnedField(MethodTree method) {
        List<? extends StatementTree> body = statements(method);
        return body.size() == 1 && body.get(0) instanceof ReturnTree result
                ? field(result.getExpression(), method)
                : null;
    }

    /** Returns the field in which a method stores its one parameter, if it does nothing else but return this. */
    public static @Nullable String storedField(MethodTree method) {
        List<? extends StatementTree> body = statements(method);
        boolean chains =
                body.size() == 2 && body.get(1) instanceof ReturnTree result && is(result.getExpression(), "this");
        if ((body.size() == 1 || chains)
                && body.get(0) instanceof ExpressionStatementTree statement
                && statement.getExpression() instanceof AssignmentTree assignment
                && is(assignment.getExpression(), parameters(method).get(0))) {
            return field(assignment.getVariable(), method);
        }
        return null;
    }

    /** Whether a method only calls the one it overrides, as it does when it is there to carry an annotation. */
    public static boolean onlyCallsSuper(MethodTree method) {
        List<? extends StatementTree> body = statements(method);
        String call = "super." + method.getName() + "(" + String.join(", ", parameters(method)) + ");";
        return body.size() == 1
                && Set.of(call, "return " + call)
                        .contains(body.get(0).toString().strip());
    }

    /** Returns every assignment to a field, at any depth. */
    public static List<Assignment> assignments(MethodTree method) {
        List<Assignment> found = new ArrayList<>();
        for (Tree node : descendants(method.getBody())) {
            if (node instanceof AssignmentTree assignment) {
                String field = field(assignment.getVariable(), method);
                if (field != null) {
                    boolean always = statements(method).stream()
                            .anyMatch(statement -> statement instanceof ExpressionStatementTree plain
                                    && plain.getExpression().equals(assignment));
                    found.add(new Assignment(field, assignment.getExpression(), always));
                }
            }
        }
        return found;
    }

    /** Whether an expression is this name, perhaps checked for null. */
    public static boolean passesOn(ExpressionTree expression, String name) {
        if (expression instanceof MethodInvocationTree call
                && !call.getArguments().isEmpty()) {
            return call.getMethodSelect().toString().endsWith("requireNonNull")
                    && is(call.getArguments().get(0), name);
        }
        return is(expression, name);
    }

    /** Whether a method gives one of its parameters a new value. */
    public static boolean reassigns(MethodTree method, String parameter) {
        return descendants(method.getBody()).stream()
                .anyMatch(node -> (node instanceof AssignmentTree plain && is(plain.getVariable(), parameter))
                        || (node instanceof CompoundAssignmentTree compound && is(compound.getVariable(), parameter)));
    }

    /** Returns a constructor's call of {@code this(...)} or {@code super(...)}, or null. */
    public static @Nullable MethodInvocationTree chainedCall(MethodTree constructor) {
        for (StatementTree statement : statements(constructor)) {
            if (statement instanceof ExpressionStatementTree expression
                    && expression.getExpression() instanceof MethodInvocationTree call
                    && (is(call.getMethodSelect(), "this") || is(call.getMethodSelect(), "super"))) {
                return call;
            }
        }
        return null;
    }

    /** Returns every simple name in a tree, whether it stands alone or after a dot. */
    public static Set<String> names(@Nullable Tree tree) {
        Set<String> names = new HashSet<>();
        for (Tree node : descendants(tree)) {
            if (node instanceof IdentifierTree identifier) {
                names.add(identifier.getName().toString());
            } else if (node instanceof MemberSelectTree select) {
                names.add(select.getIdentifier().toString());
            }
        }
        return names;
    }

    /** Whether an expression calls a method or a constructor, and so may give another value each time. */
    public static boolean computes(ExpressionTree expression) {
        return descendants(expression).stream()
                .anyMatch(node -> node instanceof MethodInvocationTree
                        || node instanceof NewClassTree
                        || node instanceof NewArrayTree
                        || node.getKind().name().endsWith("CREMENT"));
    }

    /** Whether an expression is just this name. */
    public static boolean is(@Nullable Tree expression, String name) {
        return expression instanceof IdentifierTree identifier
                && identifier.getName().contentEquals(name);
    }

    public static List<String> parameters(MethodTree method) {
        return method.getParameters().stream()
                .map(parameter -> parameter.getName().toString())
                .toList();
    }

    private static @Nullable String field(@Nullable ExpressionTree expression, MethodTree method) {
        if (expression instanceof MemberSelectTree select && is(select.getExpression(), "this")) {
            return select.getIdentifier().toString();
        }
        if (expression instanceof IdentifierTree identifier) {
            String name = identifier.getName().toString();
            return parameters(method).contains(name) ? null : name;
        }
        return null;
    }

    private static List<? extends StatementTree> statements(MethodTree method) {
        return method.getBody() == null ? List.of() : method.getBody().getStatements();
    }

    private static List<Tree> descendants(@Nullable Tree root) {
        List<Tree> nodes = new ArrayList<>();
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree node, @Nullable Void unused) {
                if (node != null) {
                    nodes.add(node);
                }
                return super.scan(node, null);
            }
        }.scan(root, null);
        return nodes;
    }
}
