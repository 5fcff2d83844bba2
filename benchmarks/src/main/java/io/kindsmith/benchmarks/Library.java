package io.kindsmith.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a measured JVM runs. */
enum Library {
    KINDSMITH("KindsmithChild", "vertx"),
    FABRIC8("Fabric8Child", "vertx"),
    /** Told to keep managedFields, like the others. */
    CLIENT_JAVA("ClientJavaChild", "client-java"),
    /** As it comes: it throws managedFields away. */
    LOSSY_CLIENT_JAVA("ClientJavaChild", "client-java"),
    KINDSMITH_ON_JDK("KindsmithChild", "jdk"),
    FABRIC8_ON_JDK("Fabric8Child", "jdk"),
    KINDSMITH_ON_7("KindsmithChild", "fabric8-7"),
    FABRIC8_7("Fabric8Child", "fabric8-7");

    private final String mainClass;
    private final String jars;

    Library(String mainClass, String jars) {
        this.mainClass = mainClass;
        this.jars = jars;
    }

    String mainClass() {
        return "io.kindsmith.benchmarks.child." + mainClass;
    }

    /** Returns the name under which a peer is reported. */
    String peerName() {
        return isClientJava() ? "client-java" : "fabric8";
    }

    List<String> flags() {
        return this == CLIENT_JAVA ? List.of("-Dkubernetes.client.includeManagedFields=true") : List.of();
    }

    boolean keepsManagedFields() {
        return this != LOSSY_CLIENT_JAVA;
    }

    private boolean isClientJava() {
        return jars.equals("client-java");
    }

    String classPath(Path target) throws IOException {
        List<String> path = new ArrayList<>(List.of(target.resolve("classes").toString()));
        for (String jar : Files.readString(target.resolve(jars + ".classpath")).split(File.pathSeparator, -1)) {
            if (isClientJava()
                    || jars.equals("fabric8-7")
                    || !isClientJavasJackson(Path.of(jar).getFileName().toString())) {
                path.add(jar);
            }
        }
        return String.join(File.pathSeparator, path);
    }

    /** Jackson 2 has the artifact names of Jackson 3, so the POM cannot leave it out. Vert.x needs its core. */
    private boolean isClientJavasJackson(String jar) {
        return jar.startsWith("jackson-databind-2.") || (jars.equals("jdk") && jar.startsWith("jackson-core-2."));
    }
}
