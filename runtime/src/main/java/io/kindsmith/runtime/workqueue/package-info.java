/** Queues that hand each key to one worker at a time, and the rate limiters that space out retries. */
@NullMarked
package io.kindsmith.runtime.workqueue;

import org.jspecify.annotations.NullMarked;
