/** The front end for CRDs and OpenAPI v3 documents. */
@NullMarked
package io.kindsmith.codegen.internal.input.schema;

import org.jspecify.annotations.NullMarked;
