package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.maven.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.codehaus.plexus.util.FileUtils;

/** A user's project under {@code target/it}, where it stays to be looked at after a failure. */
public record Project(Path directory) {
    private static final String PINNED_PLUGINS = """
            <pluginManagement><plugins>
              <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
              <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
              <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version></plugin>
              <plugin><artifactId>maven-jar-plugin</artifactId><version>3.5.1</version></plugin>
              <plugin><artifactId>maven-install-plugin</artifactId><version>3.2.0</version></plugin>
              <plugin><artifactId>maven-deploy-plugin</artifactId><version>3.2.0</version></plugin>
              <plugin><artifactId>maven-dependency-plugin</artifactId><version>3.11.0</version></plugin>
            </plugins></pluginManagement>
            """;

    /** Returns an empty folder. */
    public static Project empty(String name) throws IOException {
        Path directory = Maven.DIRECTORY.resolve("projects").resolve(name);
        FileUtils.deleteDirectory(directory.toFile());
        return new Project(Files.createDirectories(directory));
    }

    /**
     * Returns a copy of {@code src/test/projects/NAME}, with {@code @version@}, {@code @published@} (a repository's URL)
     * and {@code @pinnedPlugins@} filled in.
     */
    public static Project of(String name) throws IOException {
        Project project = empty(name);
        for (Map.Entry<String, String> file :
                Tree.contents(Path.of("src/test/projects", name)).entrySet()) {
            project.write(
                    file.getKey(),
                    file.getValue()
                            .replace("@version@", Maven.VERSION)
                            .replace("@published@", Maven.PUBLISHED.toUri().toString())
                            .replace("@pinnedPlugins@", PINNED_PLUGINS));
        }
        return project;
    }

    /** Returns what a fresh checkout elsewhere would hold: no {@code target}, and files made in the opposite order. */
    public Project checkOut(String name) throws IOException {
        Project copy = empty(name);
        for (Map.Entry<String, String> file :
                Tree.contents(directory).descendingMap().entrySet()) {
            if (!("/" + file.getKey()).contains("/target/")) {
                copy.write(file.getKey(), file.getValue());
            }
        }
        return copy;
    }

    public Build mvn(String... arguments) {
        return Maven.run(directory, "", List.of(arguments));
    }

    /** Runs Maven where {@code "I".toLowerCase()} is not {@code "i"}, and it is another time of day. */
    public Build mvnAbroad(String... arguments) {
        String abroad =
                "-Duser.language=tr -Duser.country=TR -Duser.timezone=Pacific/Chatham -Dfile.encoding=ISO-8859-9";
        return Maven.run(directory, abroad, List.of(arguments));
    }

    public Path path(String path) {
        return directory.resolve(path);
    }

    public String read(String path) throws IOException {
        return Files.readString(path(path));
    }

    public void write(String path, String text) throws IOException {
        Tree.write(path(path), text);
    }

    /** Replaces text that must be there. */
    public void edit(String path, String from, String to) throws IOException {
        assertThat(read(path)).contains(from);
        write(path, read(path).replace(from, to));
    }

    /** Deletes a file or a folder. */
    public void delete(String path) throws IOException {
        assertThat(path(path)).exists();
        FileUtils.forceDelete(path(path).toFile());
    }
}
