package dev.watchpost.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.backtest.eval.Eval;
import dev.watchpost.backtest.eval.EvalReport;
import dev.watchpost.backtest.eval.EvalSet;
import dev.watchpost.backtest.eval.Score;
import dev.watchpost.backtest.eval.Scorer;
import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.demo.output.Output;
import dev.watchpost.demo.output.Summary;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.store.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "eval",
        description = "Scores agents on a frozen data set, and exits with 1 if they fall below a baseline.")
final class EvalCommand implements Callable<Integer> {
    private static final int MOST_CASES = 200;

    private final Demo demo;

    @Mixin
    private AgentOptions agents = new AgentOptions();

    @Mixin
    private ModelOptions modelOptions = new ModelOptions();

    @Mixin
    private CostOptions cost = new CostOptions();

    @Mixin
    private StateOptions state = new StateOptions();

    @Option(
            names = "--data",
            paramLabel = "FILE",
            description = "The cases, as JSON lines. Default: a few made-up ones.")
    private @Nullable Path data;

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "The scores to hold. Default: those of the made-up cases.")
    private @Nullable Path baseline;

    @Option(
            names = "--tolerance",
            paramLabel = "SHARE",
            description = "How far a score may fall, from 0 to 1. Default: 0.")
    private double tolerance;

    @Option(names = "--save-baseline", paramLabel = "FILE", description = "Write the scores as a baseline.")
    private @Nullable Path newBaseline;

    @Option(names = "--rubric", paramLabel = "TEXT", description = "Have the model judge each case by this.")
    private @Nullable String rubric;

    @Option(
            names = "--cut",
            paramLabel = "FILE",
            description = "Instead, freeze the newest 200 model runs of --state as cases.")
    private @Nullable Path cutTo;

    EvalCommand(Demo demo) {
        this.demo = demo;
    }

    @Override
    public Integer call() {
        Output output = demo.newOutput();
        if (cutTo != null) {
            return cut(cutTo, output);
        }
        if (baseline != null && !Files.isRegularFile(baseline)) {
            throw new InvalidInputException("--baseline", baseline + " is not a file; make one with --save-baseline");
        }
        if (!(tolerance >= 0 && tolerance <= 1)) {
            throw new InvalidInputException("--tolerance", "must be from 0 to 1");
        }
        Optional<Path> saveTo =
                Optional.ofNullable(newBaseline).map(file -> OutputFiles.prepared("--save-baseline", file));
        EvalReport report = run(output);
        report.scores()
                .forEach((name, value) -> output.result(
                        Output.line("score").put("name", name).put("value", value),
                        String.format(Locale.ROOT, "%-14s %.3f", name, value)));
        report.warnings().forEach(output::notice);
        List<String> regressions = regressions(report, output);
        regressions.forEach(text -> output.result(Output.line("regression").put("text", text), "Worse: " + text));
        List<Score> failed = report.cases().values().stream()
                .flatMap(scores -> Stream.ofNullable(scores.get("completed")))
                .filter(score -> score.value() < 1)
                .toList();
        failed.stream().map(Score::note).distinct().forEach(output::notice);
        if (failed.isEmpty()) {
            saveTo.ifPresent(report::saveBaseline);
        } else if (saveTo.isPresent()) {
            output.notice("No baseline was saved, since a run failed.");
        }
        output.summary(
                new Summary(0, report.cases().size(), report.modelRuns(), report.modelCalls(), 0, failed.size(), 0));
        return regressions.isEmpty() && failed.isEmpty() ? 0 : 1;
    }

    private EvalReport run(Output output) {
        if (data == null) {
            output.notice("The cases are made up. Give your own with --data.");
        }
        EvalSet all = data == null ? Bundled.cases() : EvalSet.load(data);
        Set<String> slugs =
                all.cases().stream().map(json -> json.path("agent").asText()).collect(Collectors.toSet());
        Optional<ChatModel> model = modelOptions.model(demo.environment());
        List<AgentDefinition> runnable = Roster.runnable(
                agents.load().stream()
                        .filter(agent -> slugs.contains(agent.slug()))
                        .toList(),
                model.isPresent(),
                output);
        List<JsonNode> cases = all.cases().stream()
                .filter(json -> runnable.stream()
                        .anyMatch(
                                agent -> agent.slug().equals(json.path("agent").asText())))
                .toList();
        if (cases.isEmpty()) {
            throw new InvalidInputException(
                    "--agents", "none can run the cases, which are for " + String.join(", ", new TreeSet<>(slugs)));
        }
        Eval.Builder eval = Eval.builder(JdbcStore::temporary, EvalSet.of(cases))
                .agents(runnable)
                .scorer("one_message", Scorer.oneMessage())
                .scorer("mrkdwn", Scorer.wellFormedMrkdwn());
        Optional.ofNullable(rubric).ifPresent(text -> eval.judge("judge", text));
        cost.cap().ifPresent(eval::spendingCap);
        try (HelpDesk desk = HelpDesk.create(ZoneOffset.UTC);
                AgentRuntime runtime = cost.start(desk, runnable, model, modelOptions.price())) {
            return runtime.evals().run(eval.build());
        }
    }

    private List<String> regressions(EvalReport report, Output output) {
        if (baseline != null) {
            return report.regressions(baseline, tolerance);
        }
        if (data == null) {
            return Bundled.regressions(report, tolerance);
        }
        output.notice("No --baseline, so the scores were compared with nothing.");
        return List.of();
    }

    private int cut(Path file, Output output) {
        EvalSet cases = state.read(runtime -> runtime.evals().cut(Query.all().limit(MOST_CASES)));
        cases.write(file);
        output.notice("Cases written to " + file + ": " + cases.cases().size()
                + ". Each expects what its run did, so read them.");
        return 0;
    }
}
