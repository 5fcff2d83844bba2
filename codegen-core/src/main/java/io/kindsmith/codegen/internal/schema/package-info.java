/** The front end for CRDs and OpenAPI v3 documents. */
@NullMarked
package io.kindsmith.codegen.internal.schema;

import org.jspecify.annotations.NullMarked;
