package io.kindsmith.runtime.client.internal.http;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.kindsmith.runtime.time.Clock;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Hands one response from the transport's event loop to the thread that reads it. The transport is paused while the
 * reader is behind, and every wait is on the clock.
 */
public final class ResponseBody extends InputStream implements AsyncBody.Consumer<List<ByteBuffer>> {
    private static final int READ_AHEAD = 256 * 1024;

    /** Hears of a request that is given up after the server has sent nothing for the idle timeout. */
    public interface SilenceListener {
        /** {@code quiet} says that the headers came, and then not one byte. */
        void silent(boolean quiet);
    }

    private final Clock clock;
    private final Duration idleTimeout;

    /** A parser cannot resume after a failed read, so the stream must not either. Only the reader uses this. */
    private @Nullable IOException readFailure;

    // The lock covers every field below. The transport is never called while it is held.
    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Queue<ByteBuffer> chunks = new ArrayDeque<>();
    private int buffered;
    private long lastHeard;
    private boolean heardBody;
    private @Nullable SilenceListener onSilence;
    private boolean paused = true;
    private boolean ended;
    private @Nullable Throwable failure;
    private @Nullable HttpResponse<AsyncBody> response;

    public ResponseBody(Clock clock, Duration idleTimeout, SilenceListener onSilence) {
        this.clock = clock;
        this.idleTimeout = idleTimeout;
        this.onSilence = onSilence;
        this.lastHeard = clock.nanoTime();
    }

    /** Waits for the status line and headers of the request whose body this is. */
    public HttpResponse<AsyncBody> awaitHeaders(CompletableFuture<HttpResponse<AsyncBody>> pending) throws IOException {
        var unused = pending.whenComplete(this::onHeaders);
        lock.lock();
        try {
            await(() -> response != null || ended, clock.deadlineAfter(idleTimeout));
            if (response != null) {
                return response;
            }
            throw asIoException(failure);
        } catch (IOException e) {
            ended = true;
            throw e;
        } finally {
            boolean abandoned = response == null;
            lock.unlock();
            if (abandoned) {
                pending.cancel(true);
                giveUp();
            }
        }
    }

    /** Returns the body without its compression. The headers must have come. */
    public InputStream content() throws IOException {
        boolean compressed;
        lock.lock();
        try {
            compressed = response != null && "gzip".equalsIgnoreCase(response.header("Content-Encoding"));
        } finally {
            lock.unlock();
        }
        if (!compressed) {
            return this;
        }
        return new GZIPInputStream(this, 16 * 1024) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                if (count < 0) {
                    // Closing a body before its end would drop the connection.
                    in.transferTo(OutputStream.nullOutputStream());
                }
                return count;
            }
        };
    }

    private void onHeaders(@Nullable HttpResponse<AsyncBody> headers, @Nullable Throwable error) {
        if (headers == null) {
            end(error);
            return;
        }
        boolean abandoned;
        lock.lock();
        try {
            abandoned = ended;
            response = headers;
            lastHeard = clock.nanoTime();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
        if (abandoned) {
            headers.body().cancel();
        } else {
            var unused = headers.body().done().whenComplete((nothing, cause) -> end(cause));
        }
    }

    @Override
    public void consume(List<ByteBuffer> received, AsyncBody body) {
        boolean more;
        lock.lock();
        try {
            for (ByteBuffer chunk : received) {
                if (chunk.hasRemaining()) {
                    chunks.add(chunk);
                    buffered += chunk.remaining();
                    heardBody = true;
                }
            }
            lastHeard = clock.nanoTime();
            more = buffered < READ_AHEAD;
            paused = !more;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
        if (more) {
            body.consume();
        }
    }

    /** Returns whether this call ended the body. */
    private boolean end(@Nullable Throwable cause) {
        lock.lock();
        try {
            if (ended) {
                return false;
            }
            ended = true;
            failure = cause;
            changed.signalAll();
            return true;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (readFailure != null) {
            throw readFailure;
        }
        try {
            return length == 0 ? 0 : read(into, offset, length, clock.deadlineAfter(idleTimeout));
        } catch (IOException e) {
            readFailure = e;
            throw e;
        }
    }

    /** Reads at least one byte, or throws {@link SocketTimeoutException} at the deadline and stays usable. */
    public int read(byte[] into, int offset, int length, long deadline) throws IOException {
        resumeIfDrained();
        lock.lock();
        try {
            await(() -> buffered > 0 || ended, deadline);
            if (buffered == 0) {
                if (failure != null) {
                    throw asIoException(failure);
                }
                return -1;
            }
            int count = 0;
            while (count < length && !chunks.isEmpty()) {
                ByteBuffer chunk = chunks.element();
                int size = Math.min(chunk.remaining(), length - count);
                chunk.get(into, offset + count, size);
                count += size;
                if (!chunk.hasRemaining()) {
                    chunks.remove();
                }
            }
            buffered -= count;
            return count;
        } finally {
            lock.unlock();
        }
    }

    private void resumeIfDrained() {
        AsyncBody body = null;
        lock.lock();
        try {
            if (paused && !ended && buffered < READ_AHEAD / 2 && response != null) {
                paused = false;
                body = response.body();
            }
        } finally {
            lock.unlock();
        }
        if (body != null) {
            body.consume();
        }
    }

    private void await(BooleanSupplier ready, long deadline) throws IOException {
        try {
            while (!ready.getAsBoolean()) {
                if (deadline - clock.nanoTime() <= 0) {
                    throw new SocketTimeoutException("the server sent nothing in time");
                }
                clock.awaitUntil(lock, changed, deadline);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    /** Drops the connection unless the body is complete, and wakes the reader. Any thread may call it. */
    @Override
    public void close() {
        if (!end(null)) {
            return;
        }
        HttpResponse<AsyncBody> open;
        lock.lock();
        try {
            open = response;
        } finally {
            lock.unlock();
        }
        if (open != null) {
            open.body().cancel();
        }
        giveUp();
    }

    /**
     * JDK 17's client keeps a cancelled request's consumer for as long as it lives itself, so this one lets go of its
     * bytes, and of the callback, which would keep that client alive.
     */
    private void giveUp() {
        SilenceListener due;
        boolean quiet;
        lock.lock();
        try {
            Duration silence = Duration.ofNanos(clock.nanoTime() - lastHeard);
            due = buffered == 0 && silence.compareTo(idleTimeout) >= 0 ? onSilence : null;
            quiet = response != null && !heardBody;
            onSilence = null;
            chunks.clear();
            buffered = 0;
        } finally {
            lock.unlock();
        }
        if (due != null) {
            due.silent(quiet);
        }
    }

    private static IOException asIoException(@Nullable Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        return cause instanceof IOException io ? io : new IOException(cause);
    }
}
