package io.kindsmith.codegen.internal.emit.clients;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.model.Verb;
import io.kindsmith.codegen.internal.names.Api;
import java.util.ArrayList;
import java.util.List;

/** Writes {@code Clientset}, a client for each group and version, and a client for each kind. */
public final class ClientEmitter {
    private ClientEmitter() {}

    public static List<OutputFile> emit(Api api) {
        List<OutputFile> files = new ArrayList<>();
        files.add(OutputFile.of(api.packageName(), clientset(api)));
        for (Api.Version version : api.versions()) {
            files.add(OutputFile.of(version.packageName(), versionClient(version)));
            for (Api.Resource resource : version.resources()) {
                OutputFile client = OutputFile.of(version.packageName(), kindClient(api, resource));
                // JavaPoet gives each interface a line of its own, except the first.
                String source = client.content().replace("> implements ", ">\n        implements ");
                files.add(new OutputFile(client.path(), source));
            }
        }
        return files;
    }

    // clientset.appsV1()
    private static TypeSpec clientset(Api api) {
        ClassName name = api.entryPoint("Clientset");
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addModifiers(PUBLIC, FINAL)
                .addJavadoc("The typed clients of every kind, by API group and version. Thread-safe.\n");
        type.addMethod(Members.holding(type, RuntimeTypes.API_CLIENT, "apiClient")
                        .addModifiers(PRIVATE)
                        .build())
                .addMethod(Members.method(
                                "create", name, "Returns a clientset on a fabric8 client, which its owner closes.")
                        .addModifiers(STATIC)
                        .addParameter(RuntimeTypes.KUBERNETES_CLIENT, "kubernetesClient")
                        .addStatement("return create($T.create(kubernetesClient))", RuntimeTypes.API_CLIENT)
                        .build())
                .addMethod(Members.method("create", name, "Returns a clientset on a connection that others may share.")
                        .addModifiers(STATIC)
                        .addParameter(RuntimeTypes.API_CLIENT, "apiClient")
                        .addStatement("return new $T(apiClient)", name)
                        .build())
                .addMethod(Members.method(
                                "apiClient", RuntimeTypes.API_CLIENT, "Returns the connection to the API server.")
                        .addStatement("return apiClient")
                        .build());
        for (Api.Version version : api.versions()) {
            type.addMethod(Members.method(
                            version.clientAccessor(),
                            version.client(),
                            "Returns the clients of {@code $L}.",
                            version.groupVersion())
                    .addStatement("return new $T(apiClient)", version.client())
                    .build());
        }
        return type.build();
    }

    // appsV1.deployments("default")
    private static TypeSpec versionClient(Api.Version version) {
        TypeSpec.Builder type = TypeSpec.classBuilder(version.client())
                .addModifiers(PUBLIC, FINAL)
                .addJavadoc("The clients of {@code $L}.\n", version.groupVersion());
        type.addMethod(Members.holding(type, RuntimeTypes.API_CLIENT, "apiClient")
                .addModifiers(PUBLIC)
                .addJavadoc("Usually called through {@code Clientset}.\n")
                .build());
        for (Api.Resource resource : version.resources()) {
            ClassName client = resource.client();
            if (resource.kind().namespaced()) {
                type.addMethod(
                        Members.accessorFor(resource, client, "Returns the client for {@link $T} in one namespace.")
                                .addParameter(String.class, "namespace")
                                .addStatement("return new $T(apiClient, namespace)", client)
                                .build());
            }
            String summary = resource.kind().namespaced()
                    ? "Returns the client that lists and watches {@link $T} in all namespaces.\n"
                            + "It writes an object to the object's own namespace."
                    : "Returns the client for {@link $T}.";
            type.addMethod(Members.accessorFor(resource, client, summary)
                    .addStatement("return new $T(apiClient, $S)", client, "")
                    .build());
        }
        return type.build();
    }

    // final class DeploymentClient extends TypedClient<Deployment> implements Verbs.CanGet<Deployment>, ...
    private static TypeSpec kindClient(Api api, Api.Resource resource) {
        List<Verb> verbs = resource.kind().verbs().stream().sorted().toList();
        TypeSpec.Builder type = Members.classFor(resource, resource.client(), "The client for {@link $T}.")
                .superclass(ParameterizedTypeName.get(RuntimeTypes.TYPED_CLIENT, resource.type()));
        verbs.forEach(
                verb -> type.addSuperinterface(ParameterizedTypeName.get(RuntimeTypes.of(verb), resource.type())));
        return type.addField(FieldSpec.builder(
                                ParameterizedTypeName.get(RuntimeTypes.RESOURCE_TYPE, resource.type()),
                                "TYPE",
                                PUBLIC,
                                STATIC,
                                FINAL)
                        .addJavadoc("The kind's class and its place in the API.\n")
                        .initializer(descriptor(api, resource, verbs))
                        .build())
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(RuntimeTypes.API_CLIENT, "apiClient")
                        .addParameter(String.class, "namespace")
                        .addStatement("super(apiClient, TYPE, namespace)")
                        .build())
                .build();
    }

    private static CodeBlock descriptor(Api api, Api.Resource resource, List<Verb> verbs) {
        Kind kind = resource.kind();
        CodeBlock.Builder code = CodeBlock.builder()
                .add("$T.builder($T.class)$>$>", RuntimeTypes.RESOURCE_TYPE, resource.type())
                .add("\n.apiVersion($S)", kind.groupVersion())
                .add("\n.kind($S)", kind.name())
                .add("\n.plural($S)", kind.plural())
                .add("\n.namespaced($L)", kind.namespaced())
                .add(
                        "\n.verbs($L)",
                        verbs.stream()
                                .map(verb -> CodeBlock.of("$T.$L", RuntimeTypes.VERB, verb))
                                .collect(CodeBlock.joining(",$W")));
        if (kind.definition() instanceof Definition.FromClass existing && !existing.builtIn()) {
            code.add("\n.copier($T::of)", api.entryPoint("DeepCopy"));
        }
        return code.add("\n.build()$<$<").build();
    }
}
