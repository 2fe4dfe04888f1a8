package dev.watchpost.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.trigger.Condition;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.trigger.internal.TriggerIndex;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.runner.RunnerException;
import software.amazon.event.ruler.Machine;

/** The time to find the conditions that one parsed payload meets, beside the faster of Event Ruler's two ways. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 6, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(2)
@SuppressWarnings("NullAway.Init") // JMH sets the fields up.
public class TriggersBenchmark {
    private static final String TYPE = "github";

    @Param({"1000", "10000"})
    public int conditions;

    private List<JsonNode> payloads;
    private TriggerIndex<TriggerWorkload.Rule> index;
    private Machine machine;
    private int next;

    static Map<String, Figure> measure(Jmh jmh) throws RunnerException {
        Jmh.Scores nanos = jmh.run(TriggersBenchmark.class, options -> options);
        Map<String, Figure> figures = new LinkedHashMap<>();
        for (int thousands : List.of(1, 10)) {
            Map<String, String> size = Map.of("conditions", String.valueOf(thousands * 1000));
            Figure peer = nanos.of("eventRuler", size).orLower(nanos.of("eventRulerFlat", size));
            figures.put("triggers." + thousands + "k", peer.over(nanos.of("watchpost", size)));
            figures.put("triggers." + thousands + "k.limit", peer.over(nanos.of("readFields", size)));
            figures.put("triggers." + thousands + "k.event_ruler.ns", peer);
            figures.put("triggers." + thousands + "k.watchpost.ns", nanos.of("watchpost", size));
        }
        return figures;
    }

    @Setup
    public void setUp() throws IOException {
        TriggerWorkload workload = new TriggerWorkload();
        List<TriggerWorkload.Rule> rules = workload.rules(conditions);
        payloads = workload.payloads();
        index = TriggerIndex.of(rules, rule -> Trigger.event(TYPE).withCondition(Condition.of(rule.ours())));
        machine = Machine.builder().build();
        for (TriggerWorkload.Rule rule : rules) {
            machine.addRule(rule.name(), rule.ruler().toString());
        }
        checkAnswers();
        // Building the matchers leaves garbage, whose collection would fall into the measurement.
        ManagementFactory.getMemoryMXBean().gc();
    }

    private void checkAnswers() {
        int matches = 0;
        for (JsonNode payload : payloads) {
            List<String> ours = index.match(TYPE, payload).stream()
                    .map(TriggerWorkload.Rule::name)
                    .sorted()
                    .toList();
            List<String> theirs =
                    machine.rulesForJSONEvent(payload).stream().sorted().toList();
            List<String> flat = flatRules(payload).stream().sorted().toList();
            if (!ours.equals(theirs) || !ours.equals(flat)) {
                throw new IllegalStateException(
                        "Watchpost matched " + ours + " and Event Ruler " + theirs + ", flat " + flat);
            }
            matches += ours.size();
        }
        if (matches < payloads.size() / 2) {
            throw new IllegalStateException("only " + matches + " matches, so this would measure little but misses");
        }
    }

    @Benchmark
    public List<?> watchpost() {
        return index.match(TYPE, nextPayload());
    }

    /** The limit for any matcher: it reads the fields that the conditions name, and compares them with nothing. */
    @Benchmark
    public void readFields(Blackhole values) {
        JsonNode payload = nextPayload();
        JsonNode pullRequest = payload.path("pull_request");
        values.consume(payload.path("action"));
        values.consume(payload.path("repository").path("full_name"));
        values.consume(payload.path("sender").path("login"));
        values.consume(payload.path("issue").path("labels").path(0).path("name"));
        values.consume(pullRequest.path("changed_files"));
        values.consume(pullRequest.path("merged"));
    }

    @Benchmark
    public List<?> eventRuler() {
        return machine.rulesForJSONEvent(nextPayload());
    }

    @Benchmark
    public List<?> eventRulerFlat() {
        return flatRules(nextPayload());
    }

    /** Event Ruler's older way, which like Watchpost lets two fields match in different elements of an array. */
    @SuppressWarnings("deprecation")
    private List<String> flatRules(JsonNode payload) {
        return machine.rulesForEvent(payload);
    }

    private JsonNode nextPayload() {
        next = next + 1 == payloads.size() ? 0 : next + 1;
        return payloads.get(next);
    }
}
