package io.kindsmith.codegen;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/** Another module of the same build that is not compiled yet. It is compiled temporarily if its types may be needed. */
public interface SourceDependency {

    /** Returns what messages call the module. */
    String name();

    /** Returns the folders that it compiles, as absolute paths. */
    List<Path> sourceRoots();

    /** Returns the encoding of its sources. */
    Charset encoding();

    /** Returns the jars and folders that it is compiled against. This is called only if it is compiled. */
    List<Path> classPath() throws IOException;

    /** Returns its dependencies, direct or not, that are not compiled yet. This is called only if it is compiled. */
    List<SourceDependency> sourceDependencies() throws IOException;
}
