/** Controllers, and what their reconcilers need: owner references, conditions, events and retries. */
@NullMarked
package io.kindsmith.runtime.controller;

import org.jspecify.annotations.NullMarked;
