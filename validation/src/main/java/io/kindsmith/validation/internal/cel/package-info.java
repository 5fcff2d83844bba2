/** A CRD's CEL rules, and the functions that Kubernetes gives them. */
@NullMarked
package io.kindsmith.validation.internal.cel;

import org.jspecify.annotations.NullMarked;
