package io.kindsmith.runtime.cache;

import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.internal.concurrent.Dispatcher;
import io.kindsmith.runtime.internal.concurrent.Progress;
import io.kindsmith.runtime.internal.concurrent.Threads;
import io.kindsmith.runtime.internal.concurrent.Ticker;
import io.kindsmith.runtime.time.Clock;

/** What the informers of one factory share. */
record FactoryServices(
        ApiClient client,
        InformerOptions options,
        Threads threads,
        Dispatcher dispatcher,
        Ticker ticker,
        Progress progress) {

    static FactoryServices of(ApiClient client, InformerOptions options) {
        Clock clock = client.clock();
        Threads threads = new Threads(options.threadFactory(), clock);
        return new FactoryServices(
                client, options, threads, new Dispatcher(threads), new Ticker(threads, clock), new Progress(clock));
    }

    /** Returns the same threads and timers, with other options. */
    FactoryServices with(InformerOptions other) {
        return new FactoryServices(client, other, threads, dispatcher, ticker, progress);
    }

    Clock clock() {
        return client.clock();
    }
}
