package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.Objects;

/** Reads and orders the resourceVersions of one resource. A missing one is the empty string. */
final class ResourceVersions {
    private ResourceVersions() {}

    static String of(HasMetadata object) {
        return of(object.getMetadata());
    }

    static String of(ObjectMeta metadata) {
        return Objects.requireNonNullElse(metadata.getResourceVersion(), "");
    }

    /** kube-apiserver's versions are increasing decimal numbers. Any others can only be told equal or not. */
    static boolean reached(String version, String wanted) {
        if (!isNumber(version) || !isNumber(wanted)) {
            return version.equals(wanted);
        }
        return version.length() != wanted.length()
                ? version.length() > wanted.length()
                : version.compareTo(wanted) >= 0;
    }

    private static boolean isNumber(String text) {
        return !text.isEmpty() && text.chars().allMatch(c -> c >= '0' && c <= '9');
    }
}
