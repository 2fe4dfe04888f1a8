package dev.watchpost.opentelemetry;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.failWith;
import static dev.watchpost.testkit.ScriptedReply.rateLimited;
import static dev.watchpost.testkit.ScriptedReply.refuse;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.watchpost.TenantScope;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.alert.Opinion;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Run;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.tool.Tool;
import dev.watchpost.trigger.Event;
import io.opentelemetry.proto.common.v1.ArrayValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.metrics.v1.NumberDataPoint;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

class OpenTelemetryListenerTest {
    @RegisterExtension
    final TestRuntime test = TestRuntime.at(Instant.parse("2026-03-02T13:00:00Z"));

    private Collector collector;
    private OpenTelemetryListener listener;

    record Flag(String note) {}

    @BeforeEach
    void startCollector() throws IOException {
        collector = new Collector();
        listener = OpenTelemetryListener.of(collector.sdk).withClock(test.clock());
    }

    @AfterEach
    void stopCollector() {
        collector.close();
    }

    private void start(ScriptedModel model, String frontMatter, Tool.Effect effect) {
        Tool flag = Tool.of("flag", "Flags the ticket.", Flag.class, (input, context) -> {
                    collector
                            .sdk
                            .getTracer("host")
                            .spanBuilder("host's own")
                            .startSpan()
                            .end();
                    context.alerts().alert("42", "late", "Late", "");
                    return "flagged for ana@mail.example";
                })
                .withEffect(effect);
        test.start(builder -> builder.model(model.named("scripted"))
                .listener(listener)
                .mask(text -> text.replace("ana@mail.example", "[email]"))
                .tools(flag)
                .agents(AgentFiles.parse(
                        "watcher.md",
                        "---\nchannel: \"#alerts\"\ntools: flag\n" + frontMatter + "\n---\nFind overdue wires.")));
    }

    private Run flagOnce() {
        start(
                ScriptedModel.of(
                        rateLimited(Duration.ofSeconds(2)),
                        call("flag", Map.of("note", "overdue")).withUsage(new Usage(10, 200, 3000, 4)),
                        say("One overdue wire.").withUsage(new Usage(20, 0, 0, 5))),
                "",
                Tool.Effect.NOTIFIES);
        return test.run("watcher");
    }

    private static Map<String, Object> attributes(List<KeyValue> attributes) {
        return attributes.stream()
                .collect(Collectors.toMap(
                        KeyValue::getKey,
                        attribute -> attribute
                                .getValue()
                                .getAllFields()
                                .values()
                                .iterator()
                                .next()));
    }

    private static Map<String, Object> attributes(Span span) {
        return attributes(span.getAttributesList());
    }

    @Test
    void precisionIsReadFromTheStoreAtEachCollection() throws Exception {
        start(
                ScriptedModel.reacting(
                        turn -> turn.index() == 0 ? call("flag", Map.of("note", "overdue")) : say("Done.")),
                "",
                Tool.Effect.NOTIFIES);
        AutoCloseable observing = listener.observePrecision(test.runtime());
        for (int i = 0; i < 10; i++) {
            TenantScope tenant = test.runtime().tenant("tenant-" + i);
            tenant.run("watcher");
            test.clock().advance(Duration.ofMinutes(1));
            String alert = tenant.alerts().list(Query.all()).items().get(0).id();
            tenant.feedback().markUseful(alert, Opinion.of("ana"));
            if (i < 2) {
                tenant.feedback().markNotUseful(alert, Opinion.of("ana"));
            }
        }

        assertThat(collector.metric("watchpost.precision").getGauge().getDataPointsList())
                .extracting(NumberDataPoint::getAsDouble)
                .containsExactly(0.8);
        assertThat(collector.metric("watchpost.rated").getGauge().getDataPointsList())
                .extracting(NumberDataPoint::getAsInt)
                .containsExactlyInAnyOrder(8L, 2L, 0L);
        observing.close();
    }

    @Test
    void aRunIsOneTraceWithNoContent() {
        Run run = flagOnce();

        List<Span> spans = collector.spans("dev.watchpost");
        assertThat(spans)
                .extracting(Span::getName)
                .containsExactly(
                        "chat scripted", "chat scripted", "execute_tool flag", "chat scripted", "invoke_agent watcher");
        Span root = spans.get(4);
        assertThat(root.getParentSpanId()).isEmpty();
        assertThat(root.getEndTimeUnixNano() - root.getStartTimeUnixNano()).isEqualTo(2_000_000_000L);
        assertThat(spans.subList(0, 4)).allMatch(span -> span.getParentSpanId().equals(root.getSpanId()));
        assertThat(collector.spans("host")).extracting(Span::getParentSpanId).containsExactly(root.getSpanId());
        assertThat(attributes(root))
                .containsEntry("watchpost.run.id", run.id())
                .containsEntry("watchpost.tenant", "default")
                .containsEntry("watchpost.run.status", "succeeded")
                .containsEntry("gen_ai.usage.input_tokens", 3230L)
                .containsEntry("gen_ai.usage.output_tokens", 9L);
        assertThat(attributes(spans.get(0))).containsKey("error.type");
        assertThat(spans.get(1).getKind()).isEqualTo(Span.SpanKind.SPAN_KIND_CLIENT);
        assertThat(attributes(spans.get(1)))
                .containsEntry("gen_ai.operation.name", "chat")
                .containsEntry("gen_ai.usage.input_tokens", 3210L)
                .containsEntry("gen_ai.usage.cache_read.input_tokens", 3000L)
                .containsEntry("gen_ai.usage.cache_write.input_tokens", 200L)
                .containsEntry("gen_ai.usage.cache_creation.input_tokens", 200L);
        assertThat(attributes(spans.get(2))).containsKey("gen_ai.tool.call.id");
        assertThat(spans.toString()).doesNotContain("overdue", "flagged for");
        assertThat(io.opentelemetry.api.trace.Span.current().getSpanContext().isValid())
                .isFalse();
    }

    @Test
    void finishReasonsAreThoseOfTheConventions() {
        listener = listener.withContent();
        start(ScriptedModel.of(call("flag", Map.of("note", "x")), say("Done."), refuse("No.")), "", Tool.Effect.NONE);
        test.run("watcher");
        test.run("watcher");

        List<Map<String, Object>> chats = collector.spans("dev.watchpost").stream()
                .filter(span -> span.getName().startsWith("chat"))
                .map(OpenTelemetryListenerTest::attributes)
                .toList();
        assertThat(chats)
                .map(chat -> ((ArrayValue) chat.get("gen_ai.response.finish_reasons"))
                        .getValues(0)
                        .getStringValue())
                .containsExactly("tool_call", "stop", "content_filter");
        assertThat(chats.get(1).get("gen_ai.output.messages")).asString().contains("\"finish_reason\":\"stop\"");
    }

    @Test
    void contentIsExportedOnRequestAndMasked() {
        listener = listener.withContent();
        flagOnce();

        List<Span> spans = collector.spans("dev.watchpost");
        Map<String, Object> tool = attributes(spans.get(2));
        assertThat(attributes(spans.get(1)).get("gen_ai.system_instructions"))
                .asString()
                .contains("Find overdue wires.");
        assertThat(tool).containsEntry("gen_ai.tool.call.arguments", "{\"note\":\"overdue\"}");
        assertThat(attributes(spans.get(3)).get("gen_ai.input.messages"))
                .isEqualTo("[{\"role\":\"tool\",\"parts\":[{\"type\":\"tool_call_response\",\"id\":\""
                        + tool.get("gen_ai.tool.call.id") + "\",\"response\":\"flagged for [email]\"}]}]");
        assertThat(attributes(spans.get(3)).get("gen_ai.output.messages"))
                .asString()
                .contains("One overdue wire.");
        assertThat(spans.toString()).doesNotContain("ana@");
    }

    @Test
    void aFailedRunIsAnError() {
        start(ScriptedModel.of(failWith(ModelException.Kind.PERMANENT)), "", Tool.Effect.NOTIFIES);
        test.run("watcher");

        Span root = collector.spans("dev.watchpost").get(1);
        assertThat(root.getStatus().getCode()).isEqualTo(Status.StatusCode.STATUS_CODE_ERROR);
        assertThat(attributes(root)).containsEntry("error.type", "model_failed");
    }

    @Test
    void aRunThatWaitsForApprovalEndsItsTrace() {
        start(
                ScriptedModel.of(call("flag", Map.of("note", "overdue"))),
                "autonomy: review_external",
                Tool.Effect.IRREVERSIBLE);

        assertThat(test.run("watcher").finishedAt()).isEmpty();

        assertThat(collector.spans("dev.watchpost"))
                .extracting(Span::getName)
                .containsExactly("chat scripted", "invoke_agent watcher");
    }

    @Test
    void runsDelayTokensAndAlertsAreCounted() {
        start(
                ScriptedModel.of(
                        call("flag", Map.of("note", "x")).withUsage(new Usage(10, 0, 90, 4)),
                        say("Done.").withUsage(new Usage(20, 0, 0, 5))),
                "triggers: {event: ticket_updated, subject: id, debounce: 60s}",
                Tool.Effect.NOTIFIES);
        test.publish(Event.of("ticket_updated", Map.of("id", 42)));
        test.clock().advance(Duration.ofMinutes(2));

        assertThat(collector.metric("watchpost.runs").getSum().getDataPoints(0).getAsInt())
                .isEqualTo(1);
        assertThat(collector
                        .metric("watchpost.run.queue_delay")
                        .getHistogram()
                        .getDataPoints(0)
                        .getSum())
                .isEqualTo(60);
        assertThat(collector.metric("gen_ai.client.token.usage").getHistogram().getDataPointsList())
                .extracting(
                        point -> attributes(point.getAttributesList()).get("gen_ai.token.type"),
                        point -> point.getSum())
                .containsExactlyInAnyOrder(tuple("input", 120.0), tuple("output", 9.0));
        assertThat(attributes(collector
                        .metric("watchpost.alerts")
                        .getSum()
                        .getDataPoints(0)
                        .getAttributesList()))
                .containsEntry("watchpost.alert.state", "sent");
    }

    @Test
    void logLinesOfARunAndOfItsDeliveryCarryTenantAgentAndRunId() {
        ListAppender<ILoggingEvent> log = new ListAppender<>() {
            @Override
            protected void append(ILoggingEvent event) {
                event.prepareForDeferredProcessing();
                super.append(event);
            }
        };
        Logger logger = (Logger) LoggerFactory.getLogger("dev.watchpost");
        start(
                ScriptedModel.of(call("flag", Map.of("note", "x")), failWith(ModelException.Kind.PERMANENT)),
                "",
                Tool.Effect.NOTIFIES);
        log.start();
        logger.addAppender(log);
        test.notifier().retryNext(Duration.ofMinutes(1)).rejectNext("is_archived");

        String runId = test.runtime().tenant("acme").run("watcher");
        test.clock().advance(Duration.ofMinutes(5));
        logger.detachAppender(log);

        assertThat(log.list)
                .anyMatch(line -> line.getFormattedMessage().contains("MODEL_FAILED"))
                .anyMatch(line -> line.getFormattedMessage().contains("is_archived"))
                .allSatisfy(line -> assertThat(line.getMDCPropertyMap())
                        .isEqualTo(Map.of("tenant", "acme", "agent", "watcher", "runId", runId)));
        assertThat(MDC.get("runId")).isNull();
    }
}
