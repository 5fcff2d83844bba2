package io.kindsmith.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.codegen.internal.lock.LockFile;
import io.kindsmith.codegen.internal.lock.LockUpdate;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.workspace.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A module's lock on disk, as the run for one root package uses it. It is parsed only when it is needed. */
final class ModuleLock {
    private final Path file;
    private final Set<String> otherPackages = new TreeSet<>();
    private final List<String> warnings;
    private byte @Nullable [] content;
    private @Nullable LockFile parsed;

    ModuleLock(Path base, BuildModule module, List<String> warnings) throws IOException {
        this.file = base.resolve(LockFile.NAME);
        this.content = Files.exists(file) ? Files.readAllBytes(file) : null;
        this.warnings = warnings;
        otherPackages.addAll(module.otherPackages());
        otherPackages.addAll(module.inactivePackages());
    }

    boolean exists() {
        return content != null;
    }

    /** Returns a text that changes with the file, and with what decides which of its packages are still generated. */
    String fingerprint() {
        return content == null ? "" : Disk.checksum(content) + otherPackages;
    }

    Outline outline(String packageName) throws GenerationException {
        return parse().outline(packageName);
    }

    LockUpdate update(Generator.Named named) throws GenerationException {
        return named.pipeline().lock(parse(), named.api(), named.shapes(), otherPackages);
    }

    /** Returns the lock with what is new added, or null if there is no lock or nothing is new. */
    @Nullable
    String additions(Generator.Named named) throws GenerationException {
        if (!exists()) {
            return null;
        }
        LockUpdate update = update(named);
        Problems problems = new Problems();
        int count = update.breaks().size();
        if (count > 0) {
            problems.add(
                    Position.of(LockFile.NAME),
                    "BreaksCallers",
                    (count == 1 ? "this change" : "these " + count + " changes")
                            + " would break code that uses the client. To accept, run: mvn kindsmith:lock");
            update.breaks().forEach(entry -> problems.add(entry.position(), entry.tag(), entry.message()));
        }
        GenerationException.throwIfAny(problems);
        return update.changed() ? update.text() : null;
    }

    void write(String text, Disk disk) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        disk.write(file, bytes);
        content = bytes;
        parsed = null;
    }

    private LockFile parse() throws GenerationException {
        if (parsed == null) {
            Problems problems = new Problems();
            LockFile lock = content == null ? LockFile.empty() : LockFile.read(content, problems, warnings);
            GenerationException.throwIfAny(problems);
            parsed = lock;
        }
        return parsed;
    }
}
