package dev.watchpost.web.console.internal.reports;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Redacted;
import dev.watchpost.internal.Text;
import dev.watchpost.web.console.internal.http.JsonView;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A backtest or an eval that runs on a thread of its own, and how far it has come. Thread-safe. */
final class Experiment {
    private static final Logger LOG = LoggerFactory.getLogger(Experiment.class);

    enum Kind {
        BACKTEST,
        EVAL
    }

    private enum State {
        RUNNING,
        SUCCEEDED,
        FAILED,
        CANCELLED
    }

    private final Kind kind;
    private final String agent;
    private final String author;
    private final Instant startedAt;
    private State state = State.RUNNING;
    private boolean stopping;
    private double progress;
    private String problem = "";
    private @Nullable JsonView result;

    Experiment(Kind kind, String agent, String author, Instant startedAt) {
        this.kind = kind;
        this.agent = agent;
        this.author = author;
        this.startedAt = startedAt;
    }

    /** @param work reports its progress to what it is given, which is where it is stopped */
    void start(Function<DoubleConsumer, JsonView> work) {
        Thread thread = new Thread(() -> run(work), "watchpost-experiment");
        thread.setDaemon(true);
        thread.start();
    }

    synchronized boolean isRunning() {
        return state == State.RUNNING;
    }

    synchronized void stop() {
        stopping = true;
    }

    synchronized JsonView view() {
        return JsonView.of("kind", kind)
                .with("agent", agent)
                .with("author", author)
                .with("startedAt", startedAt)
                .with("state", state)
                .with("stopping", stopping)
                .with("progress", progress)
                .with("problem", problem)
                .with("result", result);
    }

    private void run(Function<DoubleConsumer, JsonView> work) {
        try {
            end(State.SUCCEEDED, "", work.apply(this::advance));
        } catch (CancellationException e) {
            end(State.CANCELLED, "", null);
        } catch (InvalidInputException e) {
            end(State.FAILED, String.valueOf(e.getMessage()), null);
        } catch (RuntimeException | Error e) {
            // Even after an Error, the tenant must be able to start another.
            LOG.error("The {} of {} failed", Text.name(kind), agent, Redacted.of(e));
            end(State.FAILED, "it failed; the host's log has the cause", null);
        }
    }

    private synchronized void advance(double share) {
        if (stopping) {
            throw new CancellationException();
        }
        progress = share;
    }

    private synchronized void end(State outcome, String why, @Nullable JsonView found) {
        state = outcome;
        problem = why;
        result = found;
    }
}
