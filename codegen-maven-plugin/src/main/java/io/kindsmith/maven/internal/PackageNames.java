package io.kindsmith.maven.internal;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** Makes a package name of a groupId, as the Java Language Specification suggests for domain names. */
public final class PackageNames {
    private PackageNames() {}

    public static String orDefault(@Nullable String packageName, String groupId) {
        if (packageName != null && !packageName.isBlank()) {
            return packageName.strip();
        }
        return Arrays.stream(groupId.toLowerCase(Locale.ROOT).split("\\.", -1))
                .filter(part -> !part.isEmpty())
                .map(PackageNames::identifier)
                .collect(Collectors.joining("."));
    }

    private static String identifier(String part) {
        String name = part.replaceAll("[^a-z0-9_]", "_");
        if (Character.isDigit(name.charAt(0))) {
            return "_" + name;
        }
        return SourceVersion.isKeyword(name) ? name + "_" : name;
    }
}
