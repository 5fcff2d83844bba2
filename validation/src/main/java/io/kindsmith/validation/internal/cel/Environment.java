package io.kindsmith.validation.internal.cel;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelOptions;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypeProvider;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelStringExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import java.util.EnumSet;

/** CEL with the options and libraries that Kubernetes 1.34 gives a CRD's rules. */
final class Environment {
    private static final CelOptions OPTIONS =
            CelOptions.current().enableHeterogeneousNumericComparisons(true).build();

    private static final CelCompiler COMPILER;
    private static final CelRuntime RUNTIME;

    static {
        Library kubernetes = new Library();
        Operators operators = new Operators(OPTIONS);
        operators.addTo(kubernetes);
        ListFunctions.addTo(kubernetes, operators);
        TextFunctions.addTo(kubernetes);
        NetworkFunctions.addTo(kubernetes);
        AmountFunctions.addTo(kubernetes);
        CelStringExtensions strings =
                CelExtensions.strings(EnumSet.complementOf(EnumSet.of(CelStringExtensions.Function.REVERSE)));
        COMPILER = CelCompilerFactory.standardCelCompilerBuilder()
                .setOptions(OPTIONS)
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .addLibraries(strings, CelExtensions.optional(), CelExtensions.sets(), CelExtensions.comprehensions())
                .addFunctionDeclarations(kubernetes.declarations())
                .build();
        RUNTIME = CelRuntimeFactory.plannerRuntimeBuilder()
                .setOptions(OPTIONS)
                .setStandardFunctions(operators.unchanged())
                .addLibraries(strings, CelExtensions.optional(), CelExtensions.sets(), CelExtensions.comprehensions())
                .addFunctionBindings(kubernetes.bindings())
                .build();
    }

    private Environment() {}

    static CelCompiler compiler(CelTypeProvider types, CelType self, CelType oldSelf) {
        return COMPILER.toCompilerBuilder()
                .setTypeProvider(types)
                .addVar("self", self)
                .addVar("oldSelf", oldSelf)
                .build();
    }

    static CelRuntime.Program program(CelAbstractSyntaxTree tree) throws CelEvaluationException {
        return RUNTIME.createProgram(tree);
    }
}
