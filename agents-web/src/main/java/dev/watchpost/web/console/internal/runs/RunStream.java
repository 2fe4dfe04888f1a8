package dev.watchpost.web.console.internal.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.watchpost.error.NotFoundException;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.run.Delivery;
import dev.watchpost.run.Run;
import dev.watchpost.run.Runs;
import dev.watchpost.run.Step;
import dev.watchpost.web.WebResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A run as server-sent events. They are read from the store, so any node can serve them, and a step's number is its
 * event's id, so a browser that reconnects misses and repeats nothing.
 */
public final class RunStream {
    private static final Logger LOG = LoggerFactory.getLogger(RunStream.class);
    private static final long POLL_MILLIS = 200;
    private static final int POLLS_BETWEEN_HEARTBEATS = 25;

    /** About two minutes. The browser then reconnects, and is authenticated again. */
    private static final int MAX_POLLS = 600;

    private final Semaphore threads;

    public RunStream(int maxStreams) {
        threads = new Semaphore(maxStreams);
    }

    WebResponse follow(Runs runs, Run run, int lastStepSeen) {
        return WebResponse.stream(
                        "text/event-stream; charset=utf-8",
                        out -> write(new Follower(runs, run.id(), out, lastStepSeen)))
                .withHeader("X-Accel-Buffering", "no");
    }

    private void write(Follower follower) throws IOException {
        boolean live = threads.tryAcquire();
        try {
            follower.send("retry: 2000");
            for (int polls = 1; follower.catchUp() && live && polls < MAX_POLLS; polls++) {
                if (polls % POLLS_BETWEEN_HEARTBEATS == 0) {
                    follower.send(": still here");
                }
                TimeUnit.MILLISECONDS.sleep(POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (StoreUnavailableException | NotFoundException e) {
            LOG.debug("A run's stream ended early; its client is told why when it reconnects", e);
        } finally {
            if (live) {
                threads.release();
            }
        }
    }

    private static final class Follower {
        private final Runs runs;
        private final String runId;
        private final OutputStream out;
        private int lastStep;
        private String lastRun = "";

        Follower(Runs runs, String runId, OutputStream out, int lastStep) {
            this.runs = runs;
            this.runId = runId;
            this.out = out;
            this.lastStep = lastStep;
        }

        /** Sends what is new, and says whether more may come. The run is read first: once it has ended, its steps are all there. */
        boolean catchUp() throws IOException {
            Run run = runs.get(runId);
            for (Step step : runs.stepsAfter(runId, lastStep)) {
                lastStep = step.number();
                send("id: " + lastStep + "\nevent: step\ndata: " + RunApi.view(step));
            }
            String now = RunApi.view(run).toString();
            if (!now.equals(lastRun)) {
                lastRun = now;
                send("event: run\ndata: " + now);
            }
            boolean over = run.status().isFinal() && run.delivery() != Delivery.PENDING;
            if (over) {
                send("event: end\ndata: {}");
            }
            return !over;
        }

        void send(String event) throws IOException {
            out.write((event + "\n\n").getBytes(UTF_8));
            out.flush();
        }
    }
}
