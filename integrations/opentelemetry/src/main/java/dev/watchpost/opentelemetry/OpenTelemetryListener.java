package dev.watchpost.opentelemetry;

import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.Alert;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.Step;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Tracer;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Makes a trace of each run, in OpenTelemetry's GenAI conventions, and keeps metrics. Give it to the runtime's builder
 * as a listener. No prompt, reply or tool result is exported unless {@link #withContent()} asks for it. Thread-safe.
 *
 * <p>Cached tokens are part of {@code gen_ai.usage.input_tokens}, and are also given apart, as {@code cache_read} and
 * {@code cache_write}; the latter is repeated under its deprecated name, {@code cache_creation}. A finish reason is
 * {@code stop}, {@code tool_call}, {@code length}, {@code content_filter} or {@code pause}. A crash loses the root span
 * of the work that it cut off.
 */
public final class OpenTelemetryListener implements RunListener {
    private static final String SCOPE = "dev.watchpost";

    /** A worker that froze and the one that took over can hold one run at once. */
    private record Hold(String runId, Thread worker) {}

    private final OpenTelemetry openTelemetry;
    private final InstantSource clock;
    private final boolean content;
    private final Tracer tracer;
    private final Metrics metrics;
    private final Map<Hold, RunTrace> traces = new ConcurrentHashMap<>();

    private OpenTelemetryListener(OpenTelemetry openTelemetry, InstantSource clock, boolean content) {
        this.openTelemetry = openTelemetry;
        this.clock = clock;
        this.content = content;
        this.tracer = openTelemetry.getTracer(SCOPE);
        this.metrics = new Metrics(openTelemetry.getMeter(SCOPE));
    }

    /** A listener that reports to the host's OpenTelemetry, which the host configures and shuts down. */
    public static OpenTelemetryListener of(OpenTelemetry openTelemetry) {
        return new OpenTelemetryListener(openTelemetry, InstantSource.system(), false);
    }

    /**
     * A listener that also exports prompts, replies, tool arguments and results, after the runtime's mask. They are in
     * {@code gen_ai.system_instructions}, {@code gen_ai.input.messages}, {@code gen_ai.output.messages}, {@code
     * gen_ai.tool.call.arguments} and {@code gen_ai.tool.call.result}. A {@code chat} span holds only the messages that
     * are new since the reply before it.
     */
    public OpenTelemetryListener withContent() {
        return new OpenTelemetryListener(openTelemetry, clock, true);
    }

    /** A listener for a runtime that has this clock in place of the system's. */
    public OpenTelemetryListener withClock(InstantSource clock) {
        return new OpenTelemetryListener(openTelemetry, clock, content);
    }

    /**
     * Also reports each agent's {@linkplain AgentRuntime#recentPrecision() precision}, until the result is closed. Every
     * node reports the same figures, so do not add them up.
     */
    public AutoCloseable observePrecision(AgentRuntime runtime) {
        return PrecisionGauges.register(openTelemetry.getMeter(SCOPE), runtime);
    }

    @Override
    public void runStarted(Run run) {
        traces.put(hold(run), new RunTrace(tracer, run, now(), content));
    }

    @Override
    public void stepFinished(Run run, Step step) {
        metrics.step(run, step);
        traceOf(run).ifPresent(trace -> trace.add(step));
    }

    @Override
    public void runFinished(Run run) {
        metrics.run(run);
        traceOf(run).ifPresent(trace -> trace.finished(run));
    }

    @Override
    public void runReleased(Run run) {
        RunTrace trace = traces.remove(hold(run));
        if (trace != null) {
            trace.end(now());
        }
    }

    @Override
    public void alertSettled(Alert alert) {
        metrics.alert(alert);
    }

    /** An agent in Java may call tools from threads of its own, and a cancel comes from the operator's. */
    private Optional<RunTrace> traceOf(Run run) {
        return Optional.ofNullable(traces.get(hold(run)))
                .or(() -> traces.entrySet().stream()
                        .filter(held -> held.getKey().runId().equals(run.id()))
                        .map(Map.Entry::getValue)
                        .findAny());
    }

    private static Hold hold(Run run) {
        return new Hold(run.id(), Thread.currentThread());
    }

    /** As precise as the steps' times, so that none starts before its run. */
    private Instant now() {
        return Instant.ofEpochMilli(clock.millis());
    }
}
