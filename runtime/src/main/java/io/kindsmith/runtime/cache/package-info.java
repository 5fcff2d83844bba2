/**
 * Informers: local caches that follow the API server, with listers to read them and handlers to hear of changes.
 *
 * <p>Start at {@link io.kindsmith.runtime.cache.InformerFactory}. Inside an informer, changes flow one way:
 *
 * <pre>
 * API server -&gt; Reflector -&gt; DeltaFifo -&gt; Indexer -&gt; one buffer per Registration -&gt; EventHandler
 * </pre>
 */
@NullMarked
package io.kindsmith.runtime.cache;

import org.jspecify.annotations.NullMarked;
