package dev.watchpost.demo;

import dev.watchpost.AgentRuntime;
import dev.watchpost.Health;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.demo.output.Output;
import dev.watchpost.demo.output.Summary;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.model.ChatModel;
import dev.watchpost.run.RunRequest;
import dev.watchpost.spend.Budget;
import dev.watchpost.spend.Price;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.watch.WatchSource;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The application around the library: a log, the help desk that it fills, and a runtime wired as the options say. */
final class Host implements AutoCloseable {
    private final Deque<Runnable> toClose = new ArrayDeque<>();
    private final Output output;
    private final InstantSource realClock;
    private final Reporter reporter;
    private final List<AgentDefinition> agents;
    private final HelpDesk desk;
    private final AgentRuntime runtime;

    /**
     * Wires a runtime, which has not started, to an empty desk.
     *
     * @param adjust the command's own settings
     */
    Host(
            HostOptions options,
            Environment environment,
            Output output,
            InstantSource clock,
            UnaryOperator<RuntimeBuilder> adjust) {
        this(options, new DataOptions(), environment, output, clock, adjust);
    }

    /** The same, but if the user has data of their own, agents read that and the desk stays empty. */
    Host(
            HostOptions options,
            DataOptions own,
            Environment environment,
            Output output,
            InstantSource clock,
            UnaryOperator<RuntimeBuilder> adjust) {
        this.output = output;
        realClock = environment.realClock();
        reporter = new Reporter(output);
        Optional<ChatModel> model = options.model.model(environment);
        agents = Roster.runnable(options.agents.load(), model.isPresent(), output);
        Optional<Price> price = options.model.price();
        if (price.isEmpty()) {
            requireNoBudget(agents);
        }
        Notifier notifier = options.slack
                .slack(environment, output)
                .map(slack -> clock instanceof SimulatedClock ? RealTimeNotifier.of(slack) : slack)
                .orElseGet(TerminalNotifier::new);
        desk = HelpDesk.create(options.log.mapping().zone());
        toClose.push(desk::close);
        try {
            RuntimeBuilder builder = DeskRuntime.builder(desk, agents, model.orElse(null))
                    .store(options.state.store(toClose::push))
                    .notifier(notifier)
                    .listener(reporter)
                    .mergeOperatorEdits(true)
                    .clock(clock);
            model.ifPresent(chosen -> price.ifPresent(rates -> builder.price(chosen.name(), rates)));
            WatchSource data = desk.data();
            if (own.isGiven()) {
                options.log.requireNone();
                data = own.open(environment, desk.calendar(), toClose::push);
                builder.data(data).subjects((tenant, subject) -> Optional.of(SubjectDetails.none()));
            }
            runtime = adjust.apply(builder).build();
            HelpDesk.tryQueries(data, agents);
        } catch (RuntimeException e) {
            closeAll(toClose);
            throw e;
        }
        toClose.push(runtime::close);
    }

    HelpDesk desk() {
        return desk;
    }

    AgentRuntime runtime() {
        return runtime;
    }

    /** How many alerts have been delivered so far. */
    long alerts() {
        return reporter.alerts();
    }

    /** Starts the runtime for a replay up to an instant, without the agents that only an earlier command's files had. */
    void startForReplay(Instant end) {
        runtime.start();
        var earlier = new EarlierState(runtime, output);
        earlier.requireNoLaterThan(end);
        earlier.removeAgentsOtherThan(agents);
    }

    /** Runs each agent once on all tickets, and waits until no work is left. */
    void scan(Instant asOf) {
        queueScans(asOf);
        newWatch().awaitIdle();
    }

    void queueScans(Instant asOf) {
        for (AgentDefinition agent : agents) {
            if (runtime.agents().list().stream()
                    .noneMatch(stored -> stored.definition().slug().equals(agent.slug()))) {
                output.notice("Skipped, being deleted from the state until its file changes: " + agent.slug() + ".");
            } else if (runtime.agents().isPausedByOperator(agent.slug()) || isStoredAsPaused(agent.slug())) {
                output.notice("Skipped, being paused by an operator: " + agent.slug() + ".");
            } else {
                runtime.run(RunRequest.of(agent.slug()).withAsOf(asOf));
            }
        }
    }

    /** Plays the log from where the clock stands to the end, and gives the number of events. */
    long replay(TicketLog log, Instant end, SimulatedClock clock) {
        WorkWatch watch = newWatch();
        Runnable detach = clock.attach(watch);
        try {
            long count = new Playback(log, desk, output).play(clock.instant(), end, clock::advanceTo, runtime::publish);
            watch.awaitIdle();
            return count;
        } finally {
            detach.run();
        }
    }

    /** Stops the runtime, prints the summary and gives the exit status. */
    int finish(long events) {
        Health health = runtime.health();
        runtime.close();
        long undone = health.owedWork() + health.parkedWork();
        if (undone > 0) {
            output.notice("Work still owed: " + health.owedWork() + ". Parked: " + health.parkedWork()
                    + ". A later command on the same --state takes up what is owed, and a scan tries what is parked.");
        }
        if (health.undeliveredMessages() > 0) {
            output.notice("Messages not delivered: " + health.undeliveredMessages()
                    + ". The console can resend or dismiss them.");
        }
        if (!health.openBreakers().isEmpty()) {
            output.notice("Work is waiting for: " + String.join(", ", health.openBreakers()) + ".");
        }
        Summary summary = reporter.summary(events);
        output.summary(summary);
        return undone > 0 ? 1 : summary.exitStatus();
    }

    @Override
    public void close() {
        closeAll(toClose);
    }

    /** The stored status, not the file's, since an operator may have edited it. */
    private boolean isStoredAsPaused(String slug) {
        return runtime.agents().get(slug).definition().status() == AgentStatus.PAUSED;
    }

    private WorkWatch newWatch() {
        return new WorkWatch(runtime, reporter::dispatched, realClock, output);
    }

    /** The runtime would refuse such an agent too, but its advice is for a programmer. */
    private static void requireNoBudget(List<AgentDefinition> agents) {
        for (AgentDefinition agent : agents) {
            if (agent.usesModel() && !agent.budget().equals(Budget.none())) {
                throw new InvalidInputException("--price", "is needed, since " + agent.slug() + " has a budget");
            }
        }
    }

    private static void closeAll(Deque<Runnable> parts) {
        while (!parts.isEmpty()) {
            parts.pop().run();
        }
    }
}
