package io.kindsmith.codegen.internal.shape;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The user's settings for models. A schema path reads {@code cert-manager.io/v1/Certificate.spec.privateKey}.
 *
 * @param classNames simple class names, by schema path
 * @param existingClasses qualified names of classes to use instead of generating one, by schema path
 * @param classPath the user's compile class path, which holds their fabric8
 * @param sourceRoots where an existing class may lie that is not compiled yet
 */
public record ModelOptions(
        boolean reuseKubernetesTypes,
        Map<String, String> classNames,
        Map<String, String> existingClasses,
        List<Path> classPath,
        List<Path> sourceRoots) {}
