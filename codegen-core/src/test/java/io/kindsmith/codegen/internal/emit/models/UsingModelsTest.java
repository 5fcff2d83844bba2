package io.kindsmith.codegen.internal.emit.models;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.testkit.KubernetesExtension;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Compiles a user's program, {@code KettleUser}, against generated models, and runs its checks. */
class UsingModelsTest {
    private static final String USER = "com.acme.KettleUser";
    private static final Path CRD = Crds.resource("golden/kettle.yaml");

    @RegisterExtension
    static final KubernetesExtension KUBERNETES = KubernetesExtension.create().crds(CRD);

    private static GeneratedProject.Compiled compiled;

    @BeforeAll
    static void compile(@TempDir Path root) {
        compiled = new GeneratedProject(root)
                .crd("kettle.yaml", Crds.read(CRD))
                .source("com/acme/KettleUser.java", Crds.read(Crds.resource("KettleUser.java.txt")))
                .compile();
    }

    @TestFactory
    Stream<DynamicTest> withoutAServer() {
        return Arrays.stream(compiled.load(USER).getMethods())
                .filter(method -> method.getDeclaringClass() != Object.class && method.getParameterCount() == 0)
                .map(Method::getName)
                .sorted()
                .map(name -> dynamicTest(name, () -> compiled.call(USER, name)));
    }

    @Test
    void aPlainFabric8ClientStoresAndListsThem() throws Throwable {
        compiled.call(USER, "aPlainClientStoresIt", KUBERNETES.client(), KUBERNETES.namespace());
    }
}
