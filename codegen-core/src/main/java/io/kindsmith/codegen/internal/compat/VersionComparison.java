package io.kindsmith.codegen.internal.compat;

import io.kindsmith.codegen.internal.compat.Crd.Version;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compares the served versions of one CRD with its storage version. Without a webhook the server converts an object by
 * rewriting its {@code apiVersion} and pruning it, so a field that only one version has is lost on the way.
 */
final class VersionComparison {
    private static final String REMEDY = ": give both versions the same fields, or add a conversion webhook";

    private final String other;
    private final boolean isServed;
    private final String storage;

    private VersionComparison(Version other, String storage) {
        this.other = other.name();
        this.isServed = other.isServed();
        this.storage = storage;
    }

    /** Objects may still be stored in the storage version of {@code baseline}, so that counts even if it is not served. */
    static void compare(Crd crd, @Nullable Crd baseline, Place place) {
        if (crd.conversion().equals("Webhook")) {
            return;
        }
        Map<String, Version> before = baseline == null ? Map.of() : baseline.versions();
        Collection<Version> versions = crd.versions().values();
        versions.stream().filter(Version::isStorage).findFirst().ifPresent(storage -> {
            for (Version version : versions) {
                Version old = before.get(version.name());
                if (!version.isStorage() && (version.isServed() || (old != null && old.isStorage()))) {
                    new VersionComparison(version, storage.name())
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
                    "the storage version " + storage + " lacks this field, so "
                            + (isServed
                                    ? "what a " + other + " client writes to it is dropped"
                                    : "objects that are stored as " + other + " lose it")
                            + REMEDY);
        } else if (stored != null && isServed) {
            place.report(
                    Rule.VERSIONS_DIFFER,
                    storage,
                    stored.node(),
                    other + " lacks this field of the storage version " + storage + ", so an update by a " + other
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
