package io.kindsmith.codegen.internal.pojo;

import com.palantir.javapoet.TypeSpec;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.shape.ModelOptions;
import io.kindsmith.codegen.internal.shape.Shape;
import io.kindsmith.codegen.internal.shape.Shapes;
import java.util.List;

/** Generates the models of the kinds that come from a schema. */
public final class Models {
    private Models() {}

    /** Returns each such kind's class and every class below it. Faulty settings are reported to {@code problems}. */
    public static List<OutputFile> generate(Api api, ModelOptions options, Problems problems) {
        return Shapes.of(api, options, problems).stream()
                .map(shape -> OutputFile.of(shape.name().packageName(), emit(shape)))
                .toList();
    }

    private static TypeSpec emit(Shape shape) {
        return shape instanceof Shape.OfEnum values
                ? EnumEmitter.emit(values)
                : ClassEmitter.emit((Shape.OfObject) shape);
    }
}
