/**
 * Kubernetes API servers for tests: an embedded one, a real control plane, and {@link
 * io.kindsmith.testkit.KubernetesExtension}, which starts either for JUnit.
 */
@NullMarked
package io.kindsmith.testkit;

import org.jspecify.annotations.NullMarked;
