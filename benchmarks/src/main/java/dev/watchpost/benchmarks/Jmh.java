package dev.watchpost.benchmarks;

import java.util.Collection;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs JMH benchmarks as their annotations say or, for a smoke run, once and briefly in this JVM. */
public record Jmh(boolean smoke) {
    /** The scores of one run. */
    public record Scores(Collection<RunResult> results) {
        /** The score of the one benchmark with this method and exactly these parameter values. */
        public Figure of(String method, Map<String, String> parameters) {
            return Figure.of(results.stream()
                    .filter(result -> result.getParams().getBenchmark().endsWith("." + method))
                    .filter(result -> parameters.entrySet().stream()
                            .allMatch(wanted ->
                                    wanted.getValue().equals(result.getParams().getParam(wanted.getKey()))))
                    .findFirst()
                    .orElseThrow()
                    .getPrimaryResult()
                    .getStatistics());
        }
    }

    public Scores run(Class<?> benchmarks, UnaryOperator<ChainedOptionsBuilder> settings) throws RunnerException {
        ChainedOptionsBuilder options = settings.apply(new OptionsBuilder()
                .include(Pattern.quote(benchmarks.getName() + "."))
                .shouldFailOnError(true));
        if (smoke) {
            options = options.forks(0)
                    .warmupIterations(0)
                    .measurementIterations(1)
                    .measurementTime(TimeValue.milliseconds(50))
                    .verbosity(VerboseMode.SILENT);
        }
        return new Scores(new Runner(options.build()).run());
    }
}
