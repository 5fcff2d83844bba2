/** A CRD's OpenAPI schema, and the pruning, defaulting and validation that it asks for. No class here loads CEL. */
@NullMarked
package io.kindsmith.validation.internal.schema;

import org.jspecify.annotations.NullMarked;
