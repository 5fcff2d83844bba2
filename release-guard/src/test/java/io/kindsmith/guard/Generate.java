package io.kindsmith.guard;

import static java.util.stream.Collectors.toMap;

import io.kindsmith.codegen.Generator;
import io.kindsmith.codegen.GeneratorOptions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the generator that is on the class path. It runs on the release too, so it may call only released API. */
final class Generate {
    private Generate() {}

    /** Takes the output folder, then inputs as {@code PACKAGE=PATH}. */
    public static void main(String[] arguments) throws Exception {
        Path output = Path.of(arguments[0]);
        for (String argument : List.of(arguments).subList(1, arguments.length)) {
            String[] input = argument.split("=", 2);
            System.out.println(argument);
            GeneratorOptions options = options(input[0], Path.of(input[1]));
            for (var source : Generator.generate(options).sources().entrySet()) {
                Path file = output.resolve(source.getKey());
                Files.createDirectories(file.getParent());
                Files.writeString(file, source.getValue());
            }
        }
    }

    private static GeneratorOptions options(String packageName, Path input) throws Exception {
        GeneratorOptions.Builder options = GeneratorOptions.builder(packageName)
                .classPath(Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(Path::of)
                        .toList());
        if (packageName.equals(GeneratedCodeTest.ANNOTATED_PACKAGE)) {
            // The annotated types cannot be copied without the first two settings.
            return options.sourceRoots(List.of(input))
                    .immutableTypes(List.of("java.time.Clock", "com.acme.shapes.Overrides$Listed"))
                    .copiers(Map.of("java.nio.ByteBuffer", "com.acme.shapes.Overrides#buffer"))
                    .builtIns(List.of("*"))
                    .build();
        }
        try (Stream<Path> files = Files.walk(input)) {
            return options.schemaFiles(files.filter(file -> file.toString().matches(".*\\.(yaml|yml|json)"))
                            .collect(toMap(Path::toString, file -> file)))
                    .build();
        }
    }
}
