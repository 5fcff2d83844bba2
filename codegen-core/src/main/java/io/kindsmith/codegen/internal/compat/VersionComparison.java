package io.kindsmith.codegen.internal.compat;

import io.kindsmith.codegen.internal.compat.Crd.Version;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Compares the served versions of one CRD with its storage version. Without a webhook the server converts an object by
 * rewriting its {@code apiVersion} and pruning it, so a field that only one version has is lost on the way.
 */
final class VersionComparison {
    private static final String REMEDY = ": give both versions the same fields, or add a conversion webhook";

    private final String served;
    private final String storage;

    private VersionComparison(String served, String storage) {
        this.served = served;
        this.storage = storage;
    }

    static void compare(Crd crd, Place place) {
        if (crd.conversion().equals("Webhook")) {
            return;
        }
        Collection<Version> versions = crd.versions().values();
        versions.stream().filter(Version::isStorage).findFirst().ifPresent(storage -> {
            for (Version version : versions) {
                if (version.isServed() && !version.isStorage()) {
                    new VersionComparison(version.name(), storage.name())
                            .compare(version.schema(), storage.schema(), place.version(version.name()));
                }
            }
        });
    }

    private void compare(@Nullable SchemaNode seen, @Nullable SchemaNode stored, Place place) {
        if (seen != null && stored != null) {
            compareKept(seen, stored, place);
        } else if (seen != null) {
            place.report(
                    Rule.VERSIONS_DIFFER,
                    storage,
                    seen.node(),
                    "the storage version " + storage + " lacks this field, so what a " + served
                            + " client writes to it is dropped" + REMEDY);
        } else if (stored != null) {
            place.report(
                    Rule.VERSIONS_DIFFER,
                    storage,
                    stored.node(),
                    served + " lacks this field of the storage version " + storage + ", so an update by a " + served
                            + " client erases it" + REMEDY);
        }
    }

    private void compareKept(SchemaNode seen, SchemaNode stored, Place place) {
        if (seen.isBuiltIn() || stored.isBuiltIn() || (!seen.isDeclared() && !stored.isDeclared())) {
            return;
        }
        if (!seen.type().equals(stored.type()) && seen.isDeclared() && stored.isDeclared()) {
            place.report(
                    Rule.VERSIONS_DIFFER,
                    storage + ":" + stored.type(),
                    seen.at("type"),
                    "the type is " + seen.type() + ", but " + stored.type() + " in the storage version " + storage
                            + ", so clients are sent values that they cannot read" + REMEDY);
            return;
        }
        if (seen.mayBe("object") && stored.mayBe("object")) {
            for (String name : seen.declaredFields(stored)) {
                compare(seen.field(name), stored.field(name), place.field(name));
            }
            compare(seen.otherFields(), stored.otherFields(), place.otherFields());
        }
        if (seen.mayBe("array") && stored.mayBe("array")) {
            compare(seen.items(), stored.items(), place.items());
        }
    }
}
