package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PartialObjectMetadata;
import io.kindsmith.runtime.internal.compact.SharedValues;
import io.kindsmith.runtime.internal.json.Sharing;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps all but the metadata out of a {@link PartialObjectMetadata}, whatever the server sends. */
final class MetadataOnly {
    /** What the server calls such an object. */
    static final String KIND = "PartialObjectMetadata";

    /** {@code kubectl apply} keeps a copy of the whole object here, with a Secret's data. */
    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    /** Keeps JSON, and so that copy, out of the table of shared strings, where it would outlive its removal. */
    static final Sharing SHARING = new Sharing() {
        @Override
        public String string(char[] text, int offset, int length) {
            return length > 0 && text[offset] == '{'
                    ? new String(text, offset, length)
                    : SharedValues.INSTANCE.string(text, offset, length);
        }

        @Override
        public Map<String, @Nullable Object> fieldSet(byte[] json, int from, int to) {
            return SharedValues.INSTANCE.fieldSet(json, from, to);
        }
    };

    private MetadataOnly() {}

    /** Returns the {@code Accept} header. A server that cannot leave the rest out may send whole objects. */
    static String accept(boolean list) {
        return "application/json;as=" + KIND + (list ? "List" : "") + ";g=meta.k8s.io;v=v1,application/json";
    }

    /** The object names its real kind, as an owner reference or an Event about it must. */
    static PartialObjectMetadata of(ResourceType<?> type, ObjectMeta metadata) {
        dropLastApplied(metadata);
        PartialObjectMetadata object = new PartialObjectMetadata();
        object.setApiVersion(type.apiVersion());
        object.setKind(type.kind());
        object.setMetadata(metadata);
        return object;
    }

    static void dropLastApplied(ObjectMeta metadata) {
        if (metadata.getAnnotations() != null) {
            metadata.getAnnotations().remove(LAST_APPLIED);
        }
    }
}
