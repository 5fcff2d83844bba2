package io.kindsmith.runtime.cache.internal;

/** An event handler that also implements this hears of skipped objects, in order with its other calls. */
public interface SkipHandler {

    /**
     * This version of an object has been skipped, or has given way to another version or to a delete. A handler that is
     * added late hears of those that are skipped at that time.
     */
    void onSkipChanged(SkippedObject object);
}
