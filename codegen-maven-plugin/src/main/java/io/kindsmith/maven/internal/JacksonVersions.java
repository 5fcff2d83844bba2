package io.kindsmith.maven.internal;

import java.util.Map;
import java.util.Optional;
import org.apache.maven.artifact.versioning.ArtifactVersion;
import org.apache.maven.artifact.versioning.DefaultArtifactVersion;

/** Finds a library or a BOM that holds {@code jackson-annotations} below what fabric8's Jackson needs. */
public final class JacksonVersions {
    private static final String ANNOTATIONS = "com.fasterxml.jackson.core:jackson-annotations";

    /** Jackson 3.0 goes with the annotations 2.20, 3.1 with 2.21, and so on. */
    private static final int JACKSON_3_OFFSET = 20;

    private JacksonVersions() {}

    /**
     * Returns a warning, and no error, because a client jar's consumers choose their own versions.
     *
     * @param versions by {@code groupId:artifactId}
     */
    public static Optional<String> conflict(Map<String, String> versions) {
        boolean seven =
                versions.getOrDefault("io.fabric8:kubernetes-client-api", "").startsWith("7.");
        String databind = versions.get((seven ? "com.fasterxml" : "tools") + ".jackson.core:jackson-databind");
        String annotations = versions.get(ANNOTATIONS);
        if (databind == null || annotations == null) {
            return Optional.empty();
        }
        int needed = new DefaultArtifactVersion(databind).getMinorVersion() + (seven ? 0 : JACKSON_3_OFFSET);
        ArtifactVersion found = new DefaultArtifactVersion(annotations);
        if (found.getMajorVersion() != 2 || found.getMinorVersion() >= needed) {
            return Optional.empty();
        }
        return Optional.of("pom.xml: [OldJacksonAnnotations] fabric8 runs on jackson-databind " + databind
                + ", which needs jackson-annotations 2." + needed + " or newer, but the project has " + annotations
                + ". Creating a client may then fail with NoClassDefFoundError: import com.fasterxml.jackson:jackson-bom 2."
                + needed + ".0 or newer in <dependencyManagement>, before any other BOM that sets Jackson's version");
    }
}
