package dev.watchpost.micrometer;

import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentContext;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.alert.Opinion;
import dev.watchpost.model.ModelException;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunRequest;
import dev.watchpost.spend.Price;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.trigger.Event;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MicrometerTest {
    @RegisterExtension
    final TestRuntime test = TestRuntime.at(Instant.parse("2026-03-02T13:00:00Z"));

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    private AgentRuntime start() {
        return start(ScriptedModel.reacting(turn -> say("Nothing to report.")));
    }

    private AgentRuntime start(ScriptedModel model) {
        Agent greeter = new Agent() {
            @Override
            public AgentDefinition definition() {
                return AgentDefinition.builder("greeter")
                        .name("Greeter")
                        .channel("#support")
                        .build();
            }

            @Override
            public String run(AgentContext context) {
                context.alerts().alert(context.subject().orElseThrow(), "hello", "Hello", "");
                return "";
            }
        };
        AgentRuntime runtime = test.start(builder -> builder.listener(MicrometerListener.of(registry))
                .model(model.named("made-up"))
                .price("made-up", Price.perMillion("3", "15"))
                .agents(greeter, judge("judge")));
        HealthGauges.of(runtime).bindTo(registry);
        return runtime;
    }

    private static AgentDefinition judge(String slug) {
        return AgentFiles.parse(slug + ".md", "---\nname: Judge\ntriggers: [{event: judge}]\n---\nJudge.");
    }

    private double gauge(String name) {
        return registry.get(name).gauge().value();
    }

    @Test
    void runsAlertsTokensAndSpendAreCounted() {
        start();

        Run judged = test.run("judge");
        test.run(RunRequest.of("greeter").withSubject(7));

        assertThat(registry.scrape())
                .contains("watchpost_runs_total{agent=\"judge\",reason=\"completed\",status=\"succeeded\"} 1.0")
                .contains("watchpost_alerts_total{agent=\"greeter\",kind=\"alert\",state=\"sent\"} 1.0")
                .contains("watchpost_tokens_total{agent=\"judge\",type=\"output\"} "
                        + judged.usage().output());
        assertThat(registry.get("watchpost.spend")
                        .tag("agent", "judge")
                        .counter()
                        .count())
                .isPositive()
                .isEqualTo(judged.cost().doubleValue());
    }

    @Test
    void anAgentsPrecisionShowsOnceItHasEnoughRatings() {
        AgentRuntime runtime = start();
        for (int ticket = 1; ticket <= 10; ticket++) {
            test.run(RunRequest.of("greeter").withSubject(ticket));
            test.clock().advance(Duration.ofMinutes(1));
            assertThat(registry.scrape()).doesNotContain("watchpost_precision{agent=\"greeter\"} 0");
            String alert = runtime.alerts().list(Query.all()).items().get(0).id();
            runtime.feedback().markUseful(alert, Opinion.of("ana"));
            if (ticket == 1) {
                runtime.feedback().markNotUseful(alert, Opinion.of("ana"));
            }
        }
        test.clock().advance(Duration.ofMinutes(1));

        assertThat(registry.scrape())
                .contains(
                        "watchpost_precision{agent=\"greeter\"} 0.9",
                        "watchpost_rated{agent=\"greeter\",rating=\"useful\"} 9.0");
    }

    @Test
    void gaugesShowWhatWaitsAndSayNothingOnceTheyCannotKnow() throws InterruptedException {
        AgentRuntime runtime = start();
        runtime.run("judge");
        test.clock().pause(Duration.ofMinutes(2));

        assertThat(List.of(gauge("watchpost.runs.queued"), gauge("watchpost.queue.age"), gauge("watchpost.store.up")))
                .containsExactly(1.0, 120.0, 1.0);

        runtime.close();
        assertThat(gauge("watchpost.store.up")).isZero();
        assertThat(gauge("watchpost.runs.queued")).isNaN();
    }

    @Test
    void gaugesShowOwedParkedAndUndeliveredWorkUnderTheNamesThatTheExampleRulesUse() throws IOException {
        ScriptedModel model = ScriptedModel.reacting(turn -> ScriptedReply.failWith(ModelException.Kind.PASSING));
        AgentRuntime runtime = start(model);
        runtime.publish(Event.of("judge", Map.of()));
        test.clock().advance(Duration.ofMinutes(5));
        assertThat(List.of(gauge("watchpost.work.owed"), gauge("watchpost.work.parked")))
                .containsExactly(1.0, 0.0);

        test.clock().advance(Duration.ofDays(2));
        test.notifier().rejectNext("channel_not_found");
        test.run(RunRequest.of("greeter").withSubject(7));
        test.clock().advance(Duration.ofSeconds(1));

        assertThat(List.of(gauge("watchpost.work.parked"), gauge("watchpost.messages.undelivered")))
                .containsExactly(1.0, 1.0);
        String scraped = registry.scrape();
        assertThat(Pattern.compile("watchpost_\\w+")
                        .matcher(Files.readString(Path.of("alarms.yml")))
                        .results())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(scraped).containsPattern("(?m)^" + name.group() + "[ {]"));
    }

    @Test
    void theAgentTagHasABoundedNumberOfValues() {
        start();
        test.restart(builder -> builder.listener(MicrometerListener.of(registry))
                .model(ScriptedModel.reacting(turn -> say("Nothing to report.")))
                .agents(IntStream.range(0, 103)
                        .mapToObj(i -> judge("judge-" + i))
                        .toList()));

        IntStream.range(0, 103).forEach(i -> test.run("judge-" + i));

        assertThat(registry.get("watchpost.runs").counters()).hasSize(101);
        assertThat(registry.get("watchpost.runs")
                        .tag("agent", "(other)")
                        .counter()
                        .count())
                .isEqualTo(3);
    }
}
