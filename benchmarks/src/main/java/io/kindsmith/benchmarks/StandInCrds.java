package io.kindsmith.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes CRDs of about the size of prometheus-operator's: 10 kinds, 5 MB and 3,000 object schemas. As there, a few
 * hundred shapes recur, within a kind and between kinds.
 */
final class StandInCrds {
    private static final int KINDS = 10;
    /** How many shapes there are at each depth, from the leaves up to the fields of a spec. */
    private static final int[] SHAPES = {70, 70, 120};

    private static final int FIELDS_OF_SPEC = 33;
    private static final List<String> SCALARS = List.of(
            "type: string\n",
            "type: string\n",
            "type: string\n",
            "type: boolean\n",
            "type: integer\nformat: int32\n",
            "type: array\nitems:\n  type: string\n",
            "type: object\nadditionalProperties:\n  type: string\n");
    private static final String PROSE = "The controller reads this when it reconciles the object. ";

    private final Random random = new Random(1);
    private int names;

    private StandInCrds() {}

    static void write(Path folder) throws IOException {
        Files.createDirectories(folder);
        StandInCrds maker = new StandInCrds();
        List<String> shapes = List.of();
        for (int count : SHAPES) {
            List<String> below = shapes;
            shapes = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                shapes.add(maker.field("part", maker.object(maker.some(below, 1 + maker.random.nextInt(4)))));
            }
        }
        for (int kind = 0; kind < KINDS; kind++) {
            String spec = maker.object(maker.some(shapes, FIELDS_OF_SPEC));
            Files.writeString(folder.resolve("widget" + kind + ".yaml"), """
                    apiVersion: apiextensions.k8s.io/v1
                    kind: CustomResourceDefinition
                    metadata:
                      name: widget%1$ds.standin.example.com
                    spec:
                      group: standin.example.com
                      scope: Namespaced
                      names: {kind: Widget%1$d, plural: widget%1$ds, singular: widget%1$d}
                      versions:
                        - name: v1
                          served: true
                          storage: true
                          schema:
                            openAPIV3Schema:
                              type: object
                              properties:
                                spec:
                    %2$s""".formatted(kind, spec.indent(14)));
        }
    }

    private List<String> some(List<String> fields, int count) {
        return fields.isEmpty()
                ? List.of()
                : random.ints(0, fields.size())
                        .distinct()
                        .limit(count)
                        .mapToObj(fields::get)
                        .toList();
    }

    private String object(List<String> objectFields) {
        StringBuilder fields = new StringBuilder(String.join("", objectFields));
        for (int i = 2 + random.nextInt(3); i > 0; i--) {
            boolean choice = random.nextInt(25) == 0;
            String schema =
                    choice ? "type: string\nenum: [Always, Never]\n" : SCALARS.get(random.nextInt(SCALARS.size()));
            fields.append(field("setting", schema));
        }
        return "type: object\nproperties:\n" + fields.toString().indent(2);
    }

    private String field(String stem, String schema) {
        String name = stem + names++;
        String description = "description: " + name + " is optional. " + PROSE.repeat(2 + random.nextInt(6));
        return name + ":\n" + (description.strip() + "\n" + schema).indent(2);
    }
}
