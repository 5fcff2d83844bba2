package io.kindsmith.maven.it;

import io.kindsmith.codegen.Generator;
import io.kindsmith.maven.GenerateMojo;
import io.kindsmith.runtime.GenClient;
import io.kindsmith.testkit.KubernetesExtension;
import io.kindsmith.validation.CrdValidator;
import io.kindsmith.webhook.Operation;
import io.kindsmith.yaml.internal.Documents;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.maven.shared.invoker.DefaultInvocationRequest;
import org.apache.maven.shared.invoker.DefaultInvoker;
import org.apache.maven.shared.invoker.InvocationRequest;
import org.apache.maven.shared.invoker.InvocationResult;
import org.apache.maven.shared.invoker.MavenInvocationException;
import org.codehaus.plexus.util.FileUtils;

/**
 * Runs real Maven builds with the jars of this build. They have a local repository of their own under {@code target/it},
 * which takes what it can from the user's and never writes to it.
 */
public final class Maven {
    /** Kindsmith's version. */
    public static final String VERSION = property("it.version");

    /** Holds the projects and the repositories. */
    public static final Path DIRECTORY = Path.of(property("it.directory"));

    /** A file repository to deploy to, empty at the start. A POM that names it gives it the id {@code published}. */
    public static final Path PUBLISHED = DIRECTORY.resolve("published");

    /** The builds' local repository. */
    static final Path LOCAL = DIRECTORY.resolve("repository");

    private static final Path SETTINGS = DIRECTORY.resolve("settings.xml");
    private static final int TIMEOUT_SECONDS = 900;

    static {
        try {
            setUp();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Maven() {}

    /** Runs Maven in a folder, with further options for its JVM. */
    public static Build run(Path directory, String jvmOptions, List<String> arguments) {
        Queue<String> lines = new ConcurrentLinkedQueue<>();
        InvocationRequest request = new DefaultInvocationRequest()
                .setMavenHome(new File(property("it.mavenHome")))
                .setJavaHome(new File(property("java.home")))
                .setBaseDirectory(directory.toFile())
                .setLocalRepositoryDirectory(LOCAL.toFile())
                .setGlobalSettingsFile(SETTINGS.toFile())
                .setMavenOpts("-XX:TieredStopAtLevel=1 -XX:+UseSerialGC " + jvmOptions)
                .addShellEnvironment("MAVEN_ARGS", "")
                .setBatchMode(true)
                .setNoTransferProgress(true)
                .setOutputHandler(lines::add)
                .setErrorHandler(lines::add)
                .addArgs(arguments);
        request.setTimeoutInSeconds(TIMEOUT_SECONDS);
        try {
            InvocationResult result = new DefaultInvoker().execute(request);
            String log = (String.join("\n", lines) + "\n").replaceAll("\u001B\\[[0-9;]*m", "");
            if (result.getExecutionException() != null) {
                throw new AssertionError("Maven did not finish:\n" + log, result.getExecutionException());
            }
            return new Build(result.getExitCode(), log);
        } catch (MavenInvocationException e) {
            throw new AssertionError("Maven did not start", e);
        }
    }

    private static void setUp() throws IOException {
        for (Path old : List.of(PUBLISHED, LOCAL.resolve("io/kindsmith"), LOCAL.resolve("com/acme"))) {
            FileUtils.deleteDirectory(old.toFile());
        }
        Files.createDirectories(PUBLISHED);
        // Maven takes the JVM options of the nearest .mvn folder, and a user has none of ours.
        Files.createDirectories(DIRECTORY.resolve(".mvn"));
        install(Path.of("../pom.xml"), "kindsmith-parent", "pom");
        install(Documents.class, "kindsmith-yaml");
        install(GenClient.class, "kindsmith-runtime");
        install(Operation.class, "kindsmith-webhook");
        install(CrdValidator.class, "kindsmith-validation");
        install(KubernetesExtension.class, "kindsmith-testkit");
        install(Generator.class, "kindsmith-codegen-core");
        install(GenerateMojo.class, "kindsmith-maven-plugin");

        // The mirrors keep a catch-all mirror in the user's settings from replacing these two repositories.
        String cache = """
                <id>cache</id><url>%1$s</url>
                <releases><checksumPolicy>ignore</checksumPolicy></releases>
                <snapshots><enabled>false</enabled></snapshots>
                """;
        String settings = """
                <settings>
                  <mirrors>
                    <mirror><id>cache</id><mirrorOf>cache</mirrorOf><url>%1$s</url></mirror>
                    <mirror><id>published</id><mirrorOf>published</mirrorOf><url>%2$s</url></mirror>
                  </mirrors>
                  <profiles>
                    <profile>
                      <id>cache</id>
                      <repositories><repository>CACHE</repository></repositories>
                      <pluginRepositories><pluginRepository>CACHE</pluginRepository></pluginRepositories>
                    </profile>
                  </profiles>
                  <activeProfiles><activeProfile>cache</activeProfile></activeProfiles>
                </settings>
                """.replace("CACHE", cache);
        Files.writeString(
                SETTINGS,
                settings.formatted(Path.of(property("it.userRepository")).toUri(), PUBLISHED.toUri()));
    }

    private static void install(Class<?> member, String artifactId) throws IOException {
        Path jar;
        try {
            jar = Path.of(
                    member.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
        install(jar, artifactId, "jar");
        try (FileSystem entries = FileSystems.newFileSystem(jar)) {
            install(entries.getPath("META-INF/maven/io.kindsmith", artifactId, "pom.xml"), artifactId, "pom");
        }
    }

    private static void install(Path file, String artifactId, String extension) throws IOException {
        Path folder = Files.createDirectories(LOCAL.resolve("io/kindsmith/" + artifactId + "/" + VERSION));
        Files.copy(file, folder.resolve(artifactId + "-" + VERSION + "." + extension));
    }

    private static String property(String name) {
        return Objects.requireNonNull(System.getProperty(name), name + " is not set: run these tests with mvn verify");
    }
}
