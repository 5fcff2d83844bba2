package io.kindsmith.codegen.internal.input.java;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedProject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Somebody else's classes, of which a project sees only the class files. */
record Library(Path classes) {
    /** Compiles sources, given by file name. */
    static Library compile(Path folder, Map<String, String> sources) throws IOException {
        Path classes = Files.createDirectories(folder.resolve("classes"));
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", classes.toString()));
        if (!sources.containsKey("module-info.java")) {
            arguments.addAll(List.of("-cp", System.getProperty("java.class.path")));
        }
        for (Map.Entry<String, String> source : sources.entrySet()) {
            arguments.add(Files.writeString(folder.resolve(source.getKey()), source.getValue())
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        return new Library(classes);
    }

    List<Path> classPath() {
        return Stream.concat(GeneratedProject.CLASS_PATH.stream(), Stream.of(classes))
                .toList();
    }

    String joinedClassPath() {
        return System.getProperty("java.class.path") + File.pathSeparator + classes;
    }
}
