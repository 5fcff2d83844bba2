package io.kindsmith.codegen.internal.input.schema;

import static io.kindsmith.codegen.internal.input.schema.Inputs.definition;
import static io.kindsmith.codegen.internal.input.schema.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.model.Verb;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Swagger2InputTest {
    private static final String TREES = """
            swagger: "2.0"
            consumes: [application/json]
            paths:
              /apis/example.com/v1/namespaces/{namespace}/trees:
                parameters: [{$ref: '#/parameters/watch'}]
                get: {x-kubernetes-group-version-kind: {kind: Tree}, responses: {200: {description: OK}}}
              /apis/example.com/v1/namespaces/{namespace}/trees/{name}:
                get: {responses: {200: {$ref: '#/responses/tree'}}}
                patch: {consumes: [application/apply-patch+yaml], parameters: [{$ref: '#/parameters/body'}]}
              /apis/example.com/v1/namespaces/{namespace}/trees/{name}/status:
                patch: {parameters: [{$ref: '#/parameters/body'}]}
            parameters:
              watch: {name: watch, in: query, type: boolean, default: false}
              body: {name: body, in: body, schema: {type: object}}
            responses:
              tree:
                description: OK
                schema:
                  required: [trunk, age]
                  properties:
                    trunk: {$ref: '#/definitions/Branch', description: The main one.}
                    age: {type: number, default: 10000000000000000001}
                    tags: {type: object, default: {b: [], a: ''}}
            definitions:
              Branch: {properties: {twigs: {type: array, items: {$ref: '#/definitions/Branch'}}}}
            """;

    @TempDir
    Path folder;

    @Test
    void verbsComeFromSharedParametersAndEachOperationsOwnMediaTypes() {
        Kind tree = read(folder, TREES).kinds().get(0);

        assertThat(tree.verbs()).containsExactlyInAnyOrder(Verb.GET, Verb.LIST, Verb.WATCH, Verb.PATCH, Verb.APPLY);
        assertThat(tree.namespaced()).isTrue();
        assertThat(tree.position()).isEqualTo(new Position("0.yaml", 4, 3));
    }

    @Test
    void schemasAreReadAsTheyAreWritten() {
        Kind tree = read(folder, TREES).kinds().get(0);
        Map<String, Schema> fields = definition(tree).root().properties();

        assertThat(definition(tree).root().required()).containsExactly("trunk", "age");
        assertThat(definition(tree).components()).containsOnlyKeys("Branch");
        assertThat(fields.get("trunk"))
                .extracting(Schema::reference, Schema::description, Schema::position)
                .containsExactly("Branch", "The main one.", new Position("0.yaml", 21, 9));
        assertThat(fields.get("age").keywords()).containsEntry("default", new BigInteger("10000000000000000001"));
        assertThat(fields.get("tags").keywords()).containsEntry("default", Map.of("b", List.of(), "a", ""));
    }

    @Test
    void noReferenceIsFetched() throws Exception {
        List<String> requests = new CopyOnWriteArrayList<>();
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        HttpServer server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        server.start();
        try {
            String url = "http://127.0.0.1:" + server.getAddress().getPort();
            String document = TREES.replace("#/parameters/", url + "/a.json#/parameters/")
                    .replace("#/definitions/", url + "/b.json#/definitions/")
                    .replace("paths:\n", "paths:\n  /apis/example.com/v1/roots: {$ref: '" + url + "/c.json'}\n")
                    .replace("{200: {description: OK}}", "{200: {$ref: '" + url + "/d.json'}}");
            Problems problems = new Problems();
            read(folder, problems, document);
            URI.create(url + "/control").toURL().openStream().close();

            assertThat(requests).containsExactly("/control");
            assertThat(problems.entries()).extracting(Problems.Entry::tag).containsOnly("ExternalReference");
            assertThat(problems.entries())
                    .extracting(entry -> entry.position().line())
                    .containsExactly(4, 6, 7, 10, 12, 22);
        } finally {
            server.stop(0);
        }
    }

    @Test
    void onlySwagger2LoadsSwaggerParser() throws Exception {
        List<URL> others = new ArrayList<>();
        for (Path entry : GeneratedProject.CLASS_PATH) {
            if (!entry.getFileName().toString().startsWith("swagger-")) {
                others.add(entry.toUri().toURL());
            }
        }
        try (URLClassLoader loader =
                new URLClassLoader(others.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Method read =
                    loader.loadClass(Inputs.class.getName()).getDeclaredMethod("read", Path.class, String[].class);
            read.setAccessible(true);
            String v3 = Files.readString(Inputs.resource("orchard.yaml"));

            assertThat(read.invoke(null, folder, new String[] {Inputs.crd("{type: string}"), v3}))
                    .asString()
                    .contains("Widget", "Harvest");
            assertThatThrownBy(() -> read.invoke(null, folder, new String[] {TREES}))
                    .hasCauseInstanceOf(NoClassDefFoundError.class);
        }
    }
}
