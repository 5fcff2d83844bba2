package io.kindsmith.codegen.internal.emit.models;

import static java.util.stream.Collectors.toSet;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.shape.Shape;
import java.util.List;
import java.util.Set;

/**
 * Generates the models of the kinds that come from a schema. Their frequent calls of generic methods state the type
 * arguments, because inferring those takes javac about a twelfth of its time.
 */
public final class Models {
    private Models() {}

    /** Returns one file for each shape. */
    public static List<OutputFile> emit(Api api, List<Shape> shapes) {
        Set<ClassName> names = shapes.stream().map(Shape::name).collect(toSet());
        ClassName deepCopy = api.entryPoint("DeepCopy");
        return shapes.stream()
                .map(shape -> shape instanceof Shape.OfEnum values
                        ? EnumEmitter.emit(values, names)
                        : ClassEmitter.emit((Shape.OfObject) shape, deepCopy))
                .toList();
    }
}
