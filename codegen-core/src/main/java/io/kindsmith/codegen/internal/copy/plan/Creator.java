package io.kindsmith.codegen.internal.copy.plan;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A public way to make an object: a constructor, a static method or a builder.
 *
 * @param arguments the properties that it takes, in order
 * @param altered those of the arguments that it does not simply store
 * @param creation gives the plan for a call with the arguments' values
 */
record Creator(
        List<Property> arguments,
        Set<Property> altered,
        Function<List<ClassCopy.Value>, ClassCopy.Creation> creation) {}
