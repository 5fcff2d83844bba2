/**
 * The embedded API server. Nothing here is public API.
 *
 * <p>{@code HttpFrontEnd} turns HTTP into a {@code Request}, and {@code Api} sends it to {@code Reads}, {@code Writes} or
 * {@code Deletes}, which share a {@code Store}. One lock, the store's, covers a whole request and the garbage collection
 * that follows it, except while a webhook is called. A stored tree is never changed, so it can be sent after the lock is
 * released.
 */
@NullMarked
package io.kindsmith.testkit.internal;

import org.jspecify.annotations.NullMarked;
