package dev.watchpost.benchmarks.loop;

import dev.watchpost.benchmarks.Checks;
import dev.watchpost.benchmarks.Figure;
import dev.watchpost.benchmarks.Jmh;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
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
import org.openjdk.jmh.runner.RunnerException;

/** The time for three tool calls and an answer. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 7, time = 1)
@Measurement(iterations = 6, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(2)
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, then calls setUp.
public class LoopBenchmark {
    @Param({"watchpost", "langchain4j", "spring_ai"})
    public String library;

    private Supplier<String> loop;

    public static Map<String, Figure> measure(Jmh jmh) throws RunnerException {
        Jmh.Scores scores = jmh.run(LoopBenchmark.class, options -> options);
        Function<String, Figure> micros = library -> scores.of("converse", Map.of("library", library));
        Figure ours = micros.apply("watchpost");
        return new TreeMap<>(Map.of(
                "loop", micros.apply("langchain4j").over(ours),
                "loop.spring_ai", micros.apply("spring_ai").over(ours),
                "loop.watchpost.us", ours));
    }

    @Setup
    public void setUp() {
        loop = switch (library) {
            case "watchpost" -> new WatchpostLoop();
            case "langchain4j" -> new LangChain4jLoop();
            default -> new SpringAiLoop();
        };
        Checks.same("the answer through " + library, Script.ANSWER, loop.get());
    }

    @Benchmark
    public String converse() {
        return loop.get();
    }
}
