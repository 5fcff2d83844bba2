package io.kindsmith.codegen.internal.emit.clients;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.names.Api;
import java.util.ArrayList;
import java.util.List;

/** Writes {@code Informers}, the informers of each group and version, and each kind's informer and lister. */
public final class InformerEmitter {
    private InformerEmitter() {}

    public static List<OutputFile> emit(Api api) {
        List<OutputFile> files = new ArrayList<>();
        files.add(OutputFile.of(api.packageName(), informers(api)));
        for (Api.Version version : api.versions()) {
            if (version.hasInformers()) {
                files.add(OutputFile.of(version.packageName(), versionInformers(version)));
            }
            for (Api.Resource resource : version.resources()) {
                if (resource.hasInformer()) {
                    files.add(OutputFile.of(version.packageName(), informer(resource)));
                }
                if (resource.hasLister()) {
                    files.add(OutputFile.of(version.packageName(), lister(resource)));
                }
            }
        }
        return files;
    }

    // informers.apps()
    private static TypeSpec informers(Api api) {
        ClassName name = api.entryPoint("Informers");
        ClassName clientset = api.entryPoint("Clientset");
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addModifiers(PUBLIC, FINAL)
                .superclass(RuntimeTypes.INFORMER_SET)
                .addJavadoc("The shared informers of every kind, by API group and version.\n")
                .addJavadoc("Ask for those you need, then call {@link #start()}.\n")
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(PRIVATE)
                        .addParameter(clientset, "clientset")
                        .addParameter(RuntimeTypes.INFORMER_OPTIONS, "options")
                        .addStatement("super(clientset.apiClient(), options)")
                        .build())
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(PRIVATE)
                        .addParameter(RuntimeTypes.INFORMER_FACTORY, "shared")
                        .addStatement("super(shared)")
                        .build())
                .addMethod(Members.method("create", name, "Returns informers for all namespaces.")
                        .addModifiers(STATIC)
                        .addParameter(clientset, "clientset")
                        .addStatement("return create(clientset, $T.defaults())", RuntimeTypes.INFORMER_OPTIONS)
                        .build())
                .addMethod(Members.method("create", name, "Returns informers with these options.")
                        .addModifiers(STATIC)
                        .addParameter(clientset, "clientset")
                        .addParameter(RuntimeTypes.INFORMER_OPTIONS, "options")
                        .addStatement("return new $T(clientset, options)", name)
                        .build())
                .addMethod(Members.method(
                                "create", name, "Returns the informers of a shared factory, which its owner closes.")
                        .addModifiers(STATIC)
                        .addParameter(RuntimeTypes.INFORMER_FACTORY, "shared")
                        .addStatement("return new $T(shared)", name)
                        .build())
                .addMethod(forResource(api));
        for (Api.Group group : api.groups()) {
            if (group.versions().stream().anyMatch(Api.Version::hasInformers)) {
                String title = group.name().isEmpty() ? "the core group" : "{@code " + group.name() + "}";
                type.addMethod(Members.method(
                                        group.accessor(), group.informers(), "Returns the informers of $L.", title)
                                .addStatement("return new $T(factory())", group.informers())
                                .build())
                        .addType(groupInformers(group, title));
            }
        }
        return type.build();
    }

    // informers.forResource("apps", "v1", "deployments")
    private static MethodSpec forResource(Api api) {
        TypeName anyKind = WildcardTypeName.subtypeOf(Object.class);
        return Members.method(
                        "forResource",
                        ParameterizedTypeName.get(RuntimeTypes.INFORMER, anyKind),
                        "Returns the informer of a kind as a URL names it. A new one runs from the next {@link #start()}.")
                .addJavadoc("\n@param group empty for the core group\n")
                .addJavadoc("@throws IllegalArgumentException if this package has no informer for it\n")
                .addParameter(String.class, "group")
                .addParameter(String.class, "version")
                .addParameter(String.class, "plural")
                .addStatement(
                        "$T type = $T.findResource(group, version, plural).orElse(null)",
                        ParameterizedTypeName.get(RuntimeTypes.RESOURCE_TYPE, anyKind),
                        api.entryPoint("Scheme"))
                .beginControlFlow("if (type == null)")
                .addStatement("$T prefix = group.isEmpty() ? $S : group + $S", String.class, "", "/")
                .addStatement(
                        "throw new $T($S + prefix + version + $S + plural)",
                        IllegalArgumentException.class,
                        "no informer is generated for ",
                        "/")
                .endControlFlow()
                .addStatement("return factory().informer(type)")
                .build();
    }

    // apps.v1()
    private static TypeSpec groupInformers(Api.Group group, String title) {
        TypeSpec.Builder type = TypeSpec.classBuilder(group.informers())
                .addModifiers(PUBLIC, STATIC, FINAL)
                .addJavadoc("The informers of $L, by version.\n", title);
        type.addMethod(Members.holding(type, RuntimeTypes.INFORMER_FACTORY, "factory")
                .addModifiers(PRIVATE)
                .build());
        for (Api.Version version : group.versions()) {
            if (version.hasInformers()) {
                type.addMethod(Members.method(
                                version.accessor(),
                                version.informers(),
                                "Returns the informers of {@code $L}.",
                                version.groupVersion())
                        .addStatement("return new $T(factory)", version.informers())
                        .build());
            }
        }
        return type.build();
    }

    // v1.deployments()
    private static TypeSpec versionInformers(Api.Version version) {
        TypeSpec.Builder type = TypeSpec.classBuilder(version.informers())
                .addModifiers(PUBLIC, FINAL)
                .addJavadoc("The informers of {@code $L}.\n", version.groupVersion());
        type.addMethod(Members.holding(type, RuntimeTypes.INFORMER_FACTORY, "factory")
                .addModifiers(PUBLIC)
                .addJavadoc("Usually called through {@code Informers}.\n")
                .build());
        for (Api.Resource resource : version.resources()) {
            if (resource.hasInformer()) {
                type.addMethod(
                        Members.accessorFor(resource, resource.informer(), "Returns the informer for {@link $T}.")
                                .addStatement("return $T.of(factory)", resource.informer())
                                .build());
            }
        }
        return type.build();
    }

    // final class DeploymentInformer extends Informer<Deployment>
    private static TypeSpec informer(Api.Resource resource) {
        ClassName name = resource.informer();
        TypeName base = ParameterizedTypeName.get(RuntimeTypes.INFORMER, resource.type());
        TypeSpec.Builder type = Members.classFor(
                        resource, name, "Keeps a cache of {@link $T} and tells handlers of each change.")
                .superclass(base)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(PRIVATE)
                        .addParameter(base, "shared")
                        .addStatement("super(shared)")
                        .build())
                .addMethod(Members.method("of", name, "Returns the factory's informer, the same one each time.")
                        .addModifiers(STATIC)
                        .addParameter(RuntimeTypes.INFORMER_FACTORY, "factory")
                        .addStatement("return factory.informer($1T.TYPE, $2T.class, $2T::new)", resource.client(), name)
                        .build());
        if (resource.hasLister()) {
            type.addMethod(Members.method("lister", resource.lister(), "Returns a view of the cache.")
                    .addStatement("return new $T(this)", resource.lister())
                    .build());
        }
        return type.build();
    }

    // final class DeploymentLister extends NamespacedLister<Deployment>
    private static TypeSpec lister(Api.Resource resource) {
        ClassName base = resource.kind().namespaced() ? RuntimeTypes.NAMESPACED_LISTER : RuntimeTypes.CLUSTER_LISTER;
        return Members.classFor(
                        resource,
                        resource.lister(),
                        "Reads {@link $T} from an informer's cache.\nThe results are shared: copy one before you change it.")
                .superclass(ParameterizedTypeName.get(base, resource.type()))
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(ParameterizedTypeName.get(RuntimeTypes.INFORMER, resource.type()), "informer")
                        .addStatement("super(informer)")
                        .build())
                .build();
    }
}
