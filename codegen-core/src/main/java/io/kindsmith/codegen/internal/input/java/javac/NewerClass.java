package io.kindsmith.codegen.internal.input.java.javac;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import javax.lang.model.SourceVersion;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/**
 * A class that was built for a newer Java than the one that runs the generator. The compiler treats it as missing.
 *
 * @param name its binary name
 * @param release the Java that it needs
 */
public record NewerClass(String name, int release) {
    public static final String TAG = "NewerJava";

    /** A class file's major version, less this, is its release of Java. */
    private static final int MAJOR_VERSION_OFFSET = 44;

    static Optional<NewerClass> find(String name, JavaFileManager files) {
        if (!SourceVersion.isName(name)) {
            return Optional.empty();
        }
        try {
            JavaFileObject file =
                    files.getJavaFileForInput(StandardLocation.CLASS_PATH, name, JavaFileObject.Kind.CLASS);
            if (file == null) {
                int dot = name.lastIndexOf('.');
                return dot < 0 ? Optional.empty() : find(name.substring(0, dot) + "$" + name.substring(dot + 1), files);
            }
            try (DataInputStream in = new DataInputStream(file.openInputStream())) {
                in.skipNBytes(6); // The magic number and the minor version.
                int release = in.readUnsignedShort() - MAJOR_VERSION_OFFSET;
                return release > Runtime.version().feature()
                        ? Optional.of(new NewerClass(name, release))
                        : Optional.empty();
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the class " + name, e);
        }
    }

    /** Returns the cause and the remedy. */
    public String message() {
        return name + " needs Java " + release
                + ", and Kindsmith reads classes with the JDK that runs the build, which is "
                + Runtime.version().feature() + ": set JAVA_HOME to a JDK " + release
                + " or newer, since a toolchain is not"
                + " enough, or use a release of the dependency that is built for an older Java";
    }
}
