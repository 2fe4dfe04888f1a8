package dev.watchpost.opentelemetry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Text;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.Step;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import java.time.Instant;
import java.util.List;

/**
 * The spans of one worker's stretch on a run. The root is current on the worker's thread, so the spans of the host's own
 * HTTP and database clients join the trace. A step's span is made when the step is stored, with the step's times.
 */
final class RunTrace {
    private static final AttributeKey<List<String>> FINISH_REASONS =
            AttributeKey.stringArrayKey("gen_ai.response.finish_reasons");

    private final Tracer tracer;
    private final Attributes identity;
    private final Span root;
    private final Scope scope;
    private final boolean content;
    private final Dialogue dialogue = new Dialogue();
    private Usage usage = Usage.NONE;

    @SuppressWarnings("MustBeClosedChecker") // In end(), which the runtime calls on the same thread.
    RunTrace(Tracer tracer, Run run, Instant start, boolean content) {
        this.tracer = tracer;
        this.content = content;
        this.identity = Attributes.builder()
                .put("gen_ai.agent.name", run.agent())
                .put("watchpost.tenant", run.tenant())
                .put("watchpost.run.id", run.id())
                .build();
        // Braintrust, for one, lists only the traces whose root it was sent.
        this.root = start("invoke_agent", run.agent(), SpanKind.INTERNAL, Context.root(), start)
                .setAttribute("gen_ai.provider.name", "watchpost")
                .setAttribute("gen_ai.agent.version", Integer.toString(run.version()))
                .setAttribute("watchpost.run.source", Text.name(run.source()));
        run.parent().ifPresent(parent -> root.setAttribute("watchpost.run.parent_id", parent));
        this.scope = root.makeCurrent();
    }

    synchronized void add(Step step) {
        switch (step.kind()) {
            case WATCH ->
                root.setAttribute(
                        "watchpost.watch.rows", step.output().path("rows").size());
            case PROMPT -> dialogue.prompted(step);
            case MODEL -> chat(step);
            case TOOL -> tool(step);
            default -> {}
        }
    }

    void finished(Run run) {
        String reason = run.reason().map(Text::name).orElse("");
        root.setAttribute("watchpost.run.status", Text.name(run.status()))
                .setAttribute("watchpost.run.reason", reason)
                .setAttribute("watchpost.run.cost", run.cost().doubleValue());
        if (run.status() == RunStatus.FAILED) {
            fail(root, reason);
        }
    }

    void end(Instant time) {
        scope.close();
        root.end(time);
    }

    private void chat(Step step) {
        String provider = step.input().path("provider").asText();
        Span span = child("chat", step.name(), SpanKind.CLIENT, step);
        for (Span each : List.of(span, root)) {
            each.setAttribute("gen_ai.provider.name", provider).setAttribute("gen_ai.request.model", step.name());
        }
        if (content) {
            span.setAllAttributes(dialogue.request());
        }
        if (step.error()) {
            fail(span, step.output().path("kind").asText());
        } else {
            usage = usage.plus(step.usage());
            count(span, step.usage());
            count(root, usage);
            span.setAttribute(FINISH_REASONS, List.of(Dialogue.finishReason(step)));
            JsonNode reply = dialogue.replied(step);
            if (content) {
                span.setAttribute("gen_ai.output.messages", reply.toString());
                root.setAttribute("gen_ai.output.messages", reply.toString());
            }
        }
        span.end(step.finishedAt());
    }

    private void tool(Step step) {
        // A model can ask for a tool by any name, ticket text included; only a plain name is exported.
        String name = step.name().matches("[\\w-]{1,64}") ? step.name() : "unknown";
        Span span = child("execute_tool", name, SpanKind.INTERNAL, step)
                .setAttribute("gen_ai.tool.name", name)
                .setAttribute("gen_ai.tool.type", "function");
        dialogue.answered(step).ifPresent(id -> span.setAttribute("gen_ai.tool.call.id", id));
        if (content) {
            span.setAttribute("gen_ai.tool.call.arguments", step.input().toString())
                    .setAttribute("gen_ai.tool.call.result", step.output().asText());
        }
        if (step.error()) {
            fail(span, "tool_error");
        }
        span.end(step.finishedAt());
    }

    private Span child(String operation, String target, SpanKind kind, Step step) {
        return start(operation, target, kind, Context.root().with(root), step.startedAt());
    }

    private Span start(String operation, String target, SpanKind kind, Context parent, Instant time) {
        return tracer.spanBuilder(operation + " " + target)
                .setParent(parent)
                .setSpanKind(kind)
                .setStartTimestamp(time)
                .setAllAttributes(identity)
                .setAttribute("gen_ai.operation.name", operation)
                .startSpan();
    }

    private static void count(Span span, Usage usage) {
        span.setAttribute("gen_ai.usage.input_tokens", Metrics.inputTokens(usage))
                .setAttribute("gen_ai.usage.cache_read.input_tokens", usage.cacheRead())
                .setAttribute("gen_ai.usage.cache_write.input_tokens", usage.cacheWrite())
                // The conventions' former name, which dashboards and many back ends still read.
                .setAttribute("gen_ai.usage.cache_creation.input_tokens", usage.cacheWrite())
                .setAttribute("gen_ai.usage.output_tokens", usage.output());
    }

    private static void fail(Span span, String type) {
        span.setStatus(StatusCode.ERROR).setAttribute("error.type", type);
    }
}
