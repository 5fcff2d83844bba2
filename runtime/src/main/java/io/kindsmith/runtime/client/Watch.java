package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.client.internal.http.ResponseBody;
import io.kindsmith.runtime.time.Clock;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Optional;

/**
 * One watch request: its events in order, read by one thread. It does not reconnect. When it ends, watch again from the
 * last event's resourceVersion, or use an informer, which does that for you.
 *
 * @param <T> the class of the kind's objects
 */
public final class Watch<T extends HasMetadata> implements AutoCloseable {
    private final ResponseBody body;
    private final EventDecoder<T> decoder;
    private final Clock clock;
    private volatile boolean open = true;

    // buffer[start, end) is unread, and buffer[start, scanned) holds no line feed.
    private byte[] buffer = new byte[16 * 1024];
    private int start;
    private int scanned;
    private int end;

    Watch(ResponseBody body, EventDecoder<T> decoder, Clock clock) {
        this.body = body;
        this.decoder = decoder;
        this.clock = clock;
    }

    /** Waits for the next event as {@link #next(Duration)} does, for as long as the watch is open. */
    public Optional<WatchEvent<T>> next() {
        return next(ChronoUnit.FOREVER.getDuration());
    }

    /**
     * Waits for the next event. The result is empty if the server sent nothing for {@code timeout}, or if the watch has
     * ended, was cut or closed, or the thread was interrupted; {@link #isOpen()} stays true only in the first case.
     *
     * @throws ApiException if the server ends the watch with an error, such as an {@link ExpiredException}
     * @throws DecodeException if the event's object does not fit its class; the watch goes on
     */
    public Optional<WatchEvent<T>> next(Duration timeout) {
        try {
            while (open) {
                int lineEnd = findLineFeed();
                if (lineEnd < 0) {
                    fill(timeout);
                    continue;
                }
                int lineStart = start;
                start = lineEnd + 1;
                scanned = start;
                if (lineEnd - lineStart > 1) {
                    return Optional.of(decoder.decode(buffer, lineStart, lineEnd - lineStart));
                }
            }
        } catch (SocketTimeoutException e) {
            return Optional.empty();
        } catch (IOException e) {
            close();
        } catch (DecodeException e) {
            throw e;
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        return Optional.empty();
    }

    /** A line feed is never part of a longer UTF-8 sequence, so splitting on the byte is safe in any chunking. */
    private int findLineFeed() {
        for (int i = scanned; i < end; i++) {
            if (buffer[i] == '\n') {
                return i;
            }
        }
        scanned = end;
        return -1;
    }

    private void fill(Duration timeout) throws IOException {
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        scanned -= start;
        start = 0;
        if (end == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * end);
        }
        int count = body.read(buffer, end, buffer.length - end, clock.deadlineAfter(timeout));
        if (count < 0) {
            close();
        } else {
            end += count;
        }
    }

    /** Returns whether more events may come. */
    public boolean isOpen() {
        return open;
    }

    /** Ends the watch and wakes its reader. Any thread may call it, any number of times. */
    @Override
    public void close() {
        open = false;
        body.close();
    }
}
