package io.kindsmith.testkit.internal.roundtrip;

import io.kindsmith.validation.Violation;
import io.kindsmith.validation.internal.VersionSchema;
import io.kindsmith.validation.internal.schema.Trees;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One version of the CRD that is checked. */
record Version(
        String name,
        String apiVersion,
        String kind,
        boolean namespaced,
        boolean storage,
        Field root,
        VersionSchema schema) {

    /** Takes a CRD's spec, and an item of its versions. */
    static Version of(@Nullable Object spec, @Nullable Object version) {
        String name = Trees.text(version, "name");
        return new Version(
                name,
                Trees.text(spec, "group") + "/" + name,
                Trees.text(Trees.get(spec, "names"), "kind"),
                Trees.text(spec, "scope").equals("Namespaced"),
                Trees.get(version, "storage") instanceof Boolean storage && storage,
                Field.root(Trees.get(Trees.get(version, "schema"), "openAPIV3Schema")),
                new VersionSchema(version));
    }

    /** Prunes and defaults the object in place, and returns why the server would not create it. */
    List<Violation> admit(Map<String, @Nullable Object> object) {
        schema.prune(object);
        schema.fillDefaults(object);
        return schema.validate(null, object, List.of(), true);
    }
}
