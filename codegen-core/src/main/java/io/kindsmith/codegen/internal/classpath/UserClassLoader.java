package io.kindsmith.codegen.internal.classpath;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/** Loads classes from the user's class path and the JDK, and never from the generator's own dependencies. */
public final class UserClassLoader extends URLClassLoader {

    public UserClassLoader(List<Path> classPath) {
        super(classPath.stream().map(UserClassLoader::url).toArray(URL[]::new), getPlatformClassLoader());
    }

    private static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            super.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
