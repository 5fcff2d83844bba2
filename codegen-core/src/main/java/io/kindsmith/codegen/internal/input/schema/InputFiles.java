package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.yaml.internal.DocumentException;
import io.kindsmith.yaml.internal.Documents;
import io.kindsmith.yaml.internal.Location;
import io.kindsmith.yaml.internal.Node;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;

/** Reads YAML and JSON files within the generator's limits, and turns their faults into problems. */
public final class InputFiles {
    /** Mappings and lists within each other, which bounds the stack of everything that walks a schema. */
    static final int NESTING = 200;

    private static final int MAX_BYTES = 64 << 20;

    private InputFiles() {}

    /** Returns the file's documents, or reports a fault and returns those before it. */
    public static List<Node> read(InputFile file, Problems problems) {
        List<Node> documents = new ArrayList<>();
        try (InputStream in = Files.newInputStream(file.path())) {
            // The size is only a hint: a pipe has none.
            byte[] bytes = Files.size(file.path()) > MAX_BYTES ? null : in.readNBytes(MAX_BYTES + 1);
            if (bytes == null || bytes.length > MAX_BYTES) {
                problems.add(
                        Position.of(file.name()),
                        "FileTooLarge",
                        "the file is larger than " + (MAX_BYTES >> 20) + " MB: split it into several files");
            } else {
                Documents.read(file.name(), bytes, NESTING, documents);
            }
        } catch (IOException e) {
            problems.add(
                    Position.of(file.name()),
                    "UnreadableFile",
                    "the file cannot be read (" + reason(e) + "): make it readable, or remove it");
        } catch (DocumentException e) {
            String remedy = e.tag().equals(DocumentException.NESTED_TOO_DEEPLY)
                    ? ": flatten the schema, or end it sooner with \"x-kubernetes-preserve-unknown-fields: true\""
                    : "";
            problems.add(position(e.location()), e.tag(), e.problem() + remedy);
        }
        return documents;
    }

    public static Position position(Location location) {
        return new Position(location.source(), location.line(), location.column());
    }

    private static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "it does not exist";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(e instanceof FileSystemException failure ? failure.getReason() : e.getMessage());
    }
}
