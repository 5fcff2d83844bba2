package io.kindsmith.codegen.internal.scaffold;

import static io.kindsmith.codegen.internal.scaffold.Request.Option.API_VERSION;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.GROUP;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.KIND;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.PLURAL;
import static io.kindsmith.codegen.internal.scaffold.Request.Option.SCOPE;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.ApiNaming;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Verb;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A kind to scaffold.
 *
 * @param kind the version that the reconciler and the example use
 * @param versions every version, that one included
 * @param crd where it comes from, or null if it gets annotated types
 */
record NewKind(Kind kind, List<Kind> versions, @Nullable Crd crd) {

    private static final String LABEL = "use up to 63 lower-case letters, digits and hyphens, starting with a letter";

    /** Reads a kind from the options. It is empty if they lack a valid group or kind. */
    static Optional<NewKind> annotated(Request request, Optional<String> defaultGroup) {
        Optional<String> version = version(request);
        Optional<String> group = request.valid(
                GROUP, NewKind::isGroup, "write a lower-case domain name with a dot in it, such as shop.example.com");
        if (request.get(GROUP).isEmpty()) {
            group = defaultGroup;
            if (group.isEmpty()) {
                request.refuse(
                        GROUP, "MissingValue", "give the API group, as in -Dgroup=shop.example.com, or -Dcrd=FILE");
            }
        }
        // The server's limit of 63 also holds for the kind of the list, which ends in List.
        Optional<String> name = request.valid(
                KIND,
                text -> text.matches("[A-Z][A-Za-z0-9]{0,58}"),
                "use up to 59 ASCII letters and digits, starting with a capital, as in Bakery");
        if (request.get(KIND).isEmpty()) {
            request.refuse(KIND, "MissingValue", "give the kind, as in -Dkind=Bakery, or -Dcrd=FILE");
        }
        Optional<String> plural =
                request.valid(PLURAL, ApiNaming::isLabel, LABEL).or(() -> name.map(Plurals::of));
        boolean namespaced = request.valid(
                        SCOPE, text -> text.matches("(?i)namespaced|cluster"), "write Namespaced or Cluster")
                .filter("cluster"::equalsIgnoreCase)
                .isEmpty();
        if (group.isEmpty() || name.isEmpty() || plural.isEmpty()) {
            return Optional.empty();
        }
        // The class is named later. It lies outside the generated packages, so it changes no other name.
        Kind kind = new Kind(
                new GroupVersion(group.get(), version.orElse("v1alpha1")),
                name.get(),
                plural.get(),
                namespaced,
                Verb.standard(true, false),
                null,
                new Definition.FromClass(ClassName.get("", name.get()), false, false),
                Position.of(KIND.toString()));
        return Optional.of(new NewKind(kind, List.of(kind), null));
    }

    /** Reads {@code v1} or {@code shop.example.com/v1}. The group of the second form counts as {@code -Dgroup}. */
    static Optional<String> version(Request request) {
        Optional<String> given = request.valid(API_VERSION, NewKind::isApiVersion, LABEL + ", as in v1beta1");
        given.filter(text -> text.contains("/")).ifPresent(text -> {
            String group = text.substring(0, text.indexOf('/'));
            if (request.get(GROUP).isEmpty()) {
                request.set(GROUP, group);
            }
            request.mustBe(GROUP, group, API_VERSION.toString());
        });
        return given.map(text -> text.substring(text.indexOf('/') + 1));
    }

    private static boolean isApiVersion(String text) {
        int slash = text.indexOf('/');
        return ApiNaming.isLabel(text.substring(slash + 1)) && (slash < 0 || isGroup(text.substring(0, slash)));
    }

    private static boolean isGroup(String text) {
        return ApiNaming.isGroup(text) && text.contains(".");
    }

    String group() {
        return kind.groupVersion().group();
    }

    /** The name of the CRD. */
    String resource() {
        return resourceOf(kind);
    }

    static String resourceOf(Kind kind) {
        return kind.plural() + "." + kind.groupVersion().group();
    }

    /** Whether the server demands the api-approved annotation, because the Kubernetes project owns the group. */
    boolean inProtectedGroup() {
        return group().matches("(.*\\.)?(k8s|kubernetes)\\.io");
    }
}
