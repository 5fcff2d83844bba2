package io.kindsmith.codegen.internal.scaffold;

import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.names.Identifiers;
import io.kindsmith.codegen.internal.scaffold.Naming.Named;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * What a kind's files are called.
 *
 * @param stem what its reconciler, webhooks and tests are named for
 */
record KindNames(String stem) {

    /** The group is part of the names if the kind's own name is not enough. */
    static KindNames of(Named named, boolean withGroup) {
        String group = named.group().informers().simpleName().replaceFirst("Group$", "");
        return new KindNames(withGroup ? group + ownName(named) : ownName(named));
    }

    /** What its controller, its role and its YAML files are named for. */
    String slug() {
        String lower = stem.toLowerCase(Locale.ROOT).replace("_", "");
        return Identifiers.isDeviceName(lower) ? lower + "-resource" : lower;
    }

    String examplePath() {
        return "examples/" + slug() + ".yaml";
    }

    /** Returns what the templates know of the project and of one version of the kind. */
    Map<String, Object> values(Project project, Named named) {
        Kind kind = named.resource().kind();
        Map<String, Object> values = new HashMap<>(project.values());
        values.put("group", kind.groupVersion().group());
        values.put("apiVersion", kind.groupVersion().version());
        values.put("kind", kind.name());
        values.put("singular", kind.name().toLowerCase(Locale.ROOT));
        values.put("plural", kind.plural());
        values.put("resource", NewKind.resourceOf(kind));
        values.put("scope", kind.namespaced() ? "Namespaced" : "Cluster");
        values.put("namespaced", kind.namespaced());
        values.put("deprecated", kind.deprecation() != null);
        values.put("stem", stem);
        values.put("slug", slug());
        values.put("example", examplePath());
        values.put("it", new Template.Variable(lowerCamel(ownName(named)), "resource"));
        values.put("all", new Template.Variable(named.resource().accessor(), "resources"));
        values.put("Type", named.resource().type());
        values.put("Client", named.resource().client());
        values.put("clientCall", named.clientCall());
        values.put("informerCall", named.informerCall());
        return values;
    }

    private static String ownName(Named named) {
        return named.resource().client().simpleName().replaceFirst("Client[_\\d]*$", "");
    }

    /** {@code HTTPRoute} gives {@code httpRoute}. */
    private static String lowerCamel(String name) {
        String rest = name.replaceFirst("^[A-Z]([A-Z](?![a-z]))*", "");
        return name.substring(0, name.length() - rest.length()).toLowerCase(Locale.ROOT) + rest;
    }
}
