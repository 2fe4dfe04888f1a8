package dev.watchpost.demo;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.alert.Notification;
import dev.watchpost.backtest.Backtest;
import dev.watchpost.backtest.BacktestReport;
import dev.watchpost.backtest.PastData;
import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.demo.output.Output;
import dev.watchpost.demo.output.Summary;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.watch.WatchSource;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "backtest", description = "Shows what a replay would alert. It leaves --state and Slack alone.")
final class BacktestCommand implements Callable<Integer> {
    private record DeskAsItWas(HelpDesk desk) implements PastData {
        @Override
        public WatchSource source() {
            return desk.data();
        }
    }

    private final Demo demo;

    @Mixin
    private HostOptions options = new HostOptions();

    @Mixin
    private PeriodOptions period = new PeriodOptions();

    @Mixin
    private CostOptions cost = new CostOptions();

    @Option(
            names = "--against",
            paramLabel = "DIR",
            description = "Agent files to compare with. What only they alert is lost.")
    private @Nullable Path against;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Write the report: a page, or JSON if FILE ends in .json.")
    private @Nullable Path reportFile;

    BacktestCommand(Demo demo) {
        this.demo = demo;
    }

    @Override
    public Integer call() {
        Output output = demo.newOutput();
        Optional<Path> file = Optional.ofNullable(reportFile).map(path -> OutputFiles.prepared("--report", path));
        BacktestReport report = run(output);
        file.ifPresent(path -> {
            boolean json = path.toString().toLowerCase(Locale.ROOT).endsWith(".json");
            OutputFiles.write(path, json ? report.toJson().toPrettyString() + "\n" : report.toHtml());
        });
        BacktestReport.Outcome tried = report.tried();
        Stream.concat(tried.alerts().stream(), tried.digests().stream())
                .sorted(Comparator.comparing(BacktestReport.Entry::at))
                .forEach(entry -> output.delivered(message(entry)));
        report.against().ifPresent(other -> compare(report, output));
        report.warnings().forEach(output::notice);
        tried.cost()
                .filter(unused -> tried.modelCalls() > 0)
                .ifPresent(amount -> output.notice("Cost: " + amount.toPlainString() + "."));
        output.summary(new Summary(
                report.events(),
                tried.runs(),
                tried.modelRuns(),
                tried.modelCalls(),
                tried.alerts().size(),
                tried.failedRuns(),
                0));
        return tried.failedRuns()
                                + report.against()
                                        .map(BacktestReport.Outcome::failedRuns)
                                        .orElse(0L)
                        == 0
                ? 0
                : 1;
    }

    private BacktestReport run(Output output) {
        Optional<ChatModel> model = options.model.model(demo.environment());
        List<AgentDefinition> agents = Roster.runnable(options.agents.load(), model.isPresent(), output);
        Optional<List<AgentDefinition>> others = Optional.ofNullable(against)
                .map(folder ->
                        Roster.runnable(options.agents.select(AgentFiles.load(folder)), model.isPresent(), output));
        List<AgentDefinition> all = Stream.concat(agents.stream(), others.orElse(List.of()).stream())
                .toList();
        ZoneId zone = options.log.mapping().zone();
        try (TicketLog log = options.log.read(output);
                HelpDesk desk = HelpDesk.create(zone);
                AgentRuntime runtime = cost.start(desk, all, model, options.model.price())) {
            HelpDesk.tryQueries(desk.data(), all);
            PeriodOptions.Period part = period.of(log, options.log);
            Playback playback = new Playback(log, desk, output);
            Backtest.Builder backtest = Backtest.builder(JdbcStore::temporary)
                    .agents(agents)
                    .period(part.from(), part.to())
                    .zone(zone)
                    .data(new DeskAsItWas(desk))
                    .replay(timeline -> playback.play(part.from(), part.to(), timeline::advanceTo, timeline::publish));
            others.ifPresent(backtest::against);
            cost.cap().ifPresent(backtest::spendingCap);
            return runtime.backtests().run(backtest.build());
        }
    }

    private static void compare(BacktestReport report, Output output) {
        report.gained().forEach(alert -> change("gained", alert, output));
        report.lost().forEach(alert -> change("lost", alert, output));
        int gained = report.gained().size();
        int lost = report.lost().size();
        int unchanged = report.unchanged().size();
        output.result(
                Output.line("comparison")
                        .put("gained", gained)
                        .put("lost", lost)
                        .put("unchanged", unchanged),
                "Gained: " + gained + ". Lost: " + lost + ". Unchanged: " + unchanged + ".");
    }

    private static void change(String type, BacktestReport.Entry alert, Output output) {
        output.result(
                Output.line(type)
                        .put("subject", alert.subject())
                        .put("tag", alert.tag())
                        .put("title", alert.title()),
                type + "  " + alert.subject() + "  [" + alert.tag() + "]");
    }

    private static Notification message(BacktestReport.Entry entry) {
        boolean alert = !entry.tag().isEmpty();
        return Notification.builder(
                        alert ? Notification.Kind.ALERT : Notification.Kind.MESSAGE, "", "", entry.channel())
                .subject(alert ? entry.subject() : null)
                .tag(alert ? entry.tag() : null)
                .title(entry.title())
                .body(entry.body())
                .build();
    }
}
