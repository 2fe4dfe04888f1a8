package dev.watchpost.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.backtest.eval.EvalSet;
import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.demo.log.TicketEvent;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.demo.output.Output;
import dev.watchpost.demo.output.Progress;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.feedback.Trial;
import dev.watchpost.feedback.TrialReport;
import dev.watchpost.feedback.TrialReport.Outcome;
import dev.watchpost.model.ChatModel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "try",
        description = "Tries changed agents on the alerts that people rated, and exits with 1 if useful ones are lost.")
final class TryCommand implements Callable<Integer> {
    private static final Set<Outcome> UNCHANGED = Set.of(Outcome.KEPT, Outcome.STILL_FALSE, Outcome.STILL_MISSED);

    private final Demo demo;

    @Mixin
    private LogOptions log = new LogOptions();

    @Mixin
    private AgentOptions agents = new AgentOptions();

    @Mixin
    private StateOptions state = new StateOptions();

    @Mixin
    private ModelOptions modelOptions = new ModelOptions();

    @Mixin
    private CostOptions cost = new CostOptions();

    @Option(
            names = "--cases",
            paramLabel = "FILE",
            description = "The feedback, as saved before. Default: that of --state.")
    private @Nullable Path casesFile;

    @Option(names = "--save-cases", paramLabel = "FILE", description = "Also write the feedback, for --cases.")
    private @Nullable Path saveTo;

    @Option(
            names = "--may-lose",
            paramLabel = "N",
            description = "The useful alerts that an agent may lose. Default: 0.")
    private int mayLose;

    TryCommand(Demo demo) {
        this.demo = demo;
    }

    @Override
    public Integer call() {
        if (mayLose < 0) {
            throw new InvalidInputException("--may-lose", "must not be negative");
        }
        Output output = demo.newOutput();
        List<AgentDefinition> changed = agents.load();
        EvalSet cases = casesFile == null ? stored(changed) : EvalSet.load(casesFile);
        if (saveTo != null) {
            cases.write(OutputFiles.prepared("--save-cases", saveTo));
        }
        Set<String> slugs =
                cases.cases().stream().map(json -> json.path("agent").asText()).collect(Collectors.toSet());
        List<AgentDefinition> rated =
                changed.stream().filter(agent -> slugs.contains(agent.slug())).toList();
        if (rated.isEmpty()) {
            throw new InvalidInputException("--cases", "has no feedback on these agents");
        }
        Optional<ChatModel> model = modelOptions.model(demo.environment());
        List<AgentDefinition> runnable = Roster.runnable(rated, model.isPresent(), output);
        try (HelpDesk desk = HelpDesk.create(log.mapping().zone());
                AgentRuntime runtime = cost.start(desk, runnable, model, modelOptions.price())) {
            load(desk, output);
            // An agent that could not be tried has not passed.
            boolean passed = runnable.size() == rated.size();
            for (AgentDefinition agent : runnable) {
                Trial trial = Trial.of(agent).withCases(cases);
                passed &= report(
                        agent,
                        runtime.feedback()
                                .tryOut(cost.cap().map(trial::withSpendingCap).orElse(trial)),
                        output);
            }
            return passed ? 0 : 1;
        }
    }

    private EvalSet stored(List<AgentDefinition> changed) {
        List<JsonNode> cases = state.read(runtime -> changed.stream()
                .flatMap(agent -> runtime.feedback().cases(agent.slug()).stream())
                .flatMap(set -> set.cases().stream())
                .toList());
        if (cases.isEmpty()) {
            throw new InvalidInputException(
                    "--state", "has no feedback on these agents; rate alerts while serve runs on it, or give --cases");
        }
        return EvalSet.of(cases);
    }

    private void load(HelpDesk desk, Output output) {
        Instant at = log.at().orElseGet(demo.environment().realClock()::instant);
        try (TicketLog tickets = log.read(output);
                Progress progress = output.progress("Loading", tickets.count(at));
                Stream<TicketEvent> events = tickets.events(at)) {
            desk.load(events, progress::step);
        }
    }

    private boolean report(AgentDefinition agent, TrialReport report, Output output) {
        output.result(
                Output.line("trial").put("agent", agent.slug()).put("summary", report.summary()),
                agent.slug() + ": " + report.summary());
        for (TrialReport.Entry entry : report.entries()) {
            if (!UNCHANGED.contains(entry.outcome())) {
                String outcome = entry.outcome().name().toLowerCase(Locale.ROOT);
                output.result(
                        Output.line(outcome)
                                .put("agent", agent.slug())
                                .put("subject", entry.subject())
                                .put("tag", entry.tag())
                                .put("note", entry.note()),
                        "  " + outcome + " " + entry.tag() + " on " + entry.subject() + "  "
                                + (entry.note().isEmpty() ? entry.title() : entry.note()));
            }
        }
        report.warnings().forEach(output::notice);
        List<String> regressions = report.regressions(mayLose);
        regressions.forEach(text -> output.result(Output.line("regression").put("text", text), "Worse: " + text));
        return regressions.isEmpty();
    }
}
