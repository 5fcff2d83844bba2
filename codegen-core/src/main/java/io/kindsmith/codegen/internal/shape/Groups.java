package io.kindsmith.codegen.internal.shape;

import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.names.Api;
import io.kindsmith.codegen.internal.shape.reuse.KubernetesTypes;
import io.kindsmith.codegen.internal.shape.reuse.UserClasses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The classes that one package needs, before they have names.
 *
 * @param kinds the kind at each root site
 */
public record Groups(Api.Version version, List<Group> groups, Map<Site, Kind> kinds) {

    /** Finds the sites of every package, and merges those that can share a class. */
    public static List<Groups> find(Api api, ModelOptions options, Problems problems) {
        try (UserClasses classes = new UserClasses(options.classPath(), options.sourceRoots())) {
            PathSettings settings = new PathSettings(api, options, classes, problems);
            boolean anySchema = api.resources().stream()
                    .anyMatch(resource -> resource.kind().definition() instanceof Definition.FromSchema);
            KubernetesTypes kubernetes = new KubernetesTypes(anySchema && options.reuseKubernetesTypes(), classes);
            List<Groups> packages = new ArrayList<>();
            for (Api.Version version : api.versions()) {
                packages.add(ofPackage(version, settings, kubernetes));
            }
            return packages;
        }
    }

    private static Groups ofPackage(Api.Version version, PathSettings settings, KubernetesTypes kubernetes) {
        LockedTypes lock = new LockedTypes(version.locked(), kubernetes);
        boolean hasComponents = version.resources().stream()
                .anyMatch(resource -> resource.kind().definition() instanceof Definition.FromSchema definition
                        && !definition.components().isEmpty());
        if (hasComponents && !version.locked().types().isEmpty()) {
            // A first walk learns the components' classes, since a new field may be reached before a locked one.
            walk(version, new SiteFinder(settings, kubernetes, lock));
        }
        SiteFinder finder = new SiteFinder(settings, kubernetes, lock);
        Map<Site, Kind> kinds = walk(version, finder);
        return new Groups(version, Merger.merge(Bundler.bundle(finder.sites(), settings)), kinds);
    }

    private static Map<Site, Kind> walk(Api.Version version, SiteFinder finder) {
        Map<Site, Kind> kinds = new HashMap<>();
        for (Api.Resource resource : version.resources()) {
            if (resource.kind().definition() instanceof Definition.FromSchema definition) {
                kinds.put(finder.add(resource, definition), resource.kind());
            }
        }
        return kinds;
    }
}
