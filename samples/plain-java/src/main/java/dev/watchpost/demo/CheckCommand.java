package dev.watchpost.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.demo.log.TicketEvent;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.demo.output.Output;
import dev.watchpost.deploy.DeployPlan;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.spend.Price;
import dev.watchpost.trigger.CronTrigger;
import dev.watchpost.trigger.Trigger;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description =
                "Validates the agent files. With --at, prints each schedule's next five times. With --state, prints what the files would change there, and changes nothing.")
final class CheckCommand implements Callable<Integer> {
    private static final int TIMES = 5;

    /** An agent with a budget needs a price, and any will do. */
    private static final Price FREE = Price.perMillion("0", "0");

    private final Demo demo;

    @Mixin
    private HostOptions options = new HostOptions();

    @Mixin
    private DataOptions data = new DataOptions();

    CheckCommand(Demo demo) {
        this.demo = demo;
    }

    @Override
    public Integer call() {
        Output output = demo.newOutput();
        Optional<Instant> at = options.log.at();
        List<AgentDefinition> agents = options.agents.load();
        if (data.isGiven() && !options.state.isNamed()) {
            throw new InvalidInputException("--data", "is read only for a plan, so name a --state too");
        }
        if (!data.isGiven()) {
            validate(agents);
        }
        Optional<DeployPlan> plan = options.state.isNamed()
                ? Optional.of(plan(output, at.orElseGet(demo.environment().realClock()::instant)))
                : Optional.empty();
        for (AgentDefinition agent : agents) {
            output.result(Output.line("agent").put("agent", agent.slug()), agent.slug() + ": valid");
            for (Trigger trigger : agent.triggers()) {
                if (at.isPresent() && trigger instanceof CronTrigger cron && cron.enabled()) {
                    printSchedule(output, agent, cron, at.get());
                }
            }
        }
        plan.ifPresent(new PlanPrinter(output)::print);
        return 0;
    }

    /** The host is wired as for a scan, so the plan is of what a scan or serve with these options would deploy. */
    private DeployPlan plan(Output output, Instant at) {
        if (options.state.isMissing()) {
            output.notice("There is no state at --state yet, so the plan is for an empty one.");
            options.state = new StateOptions();
        }
        try (Host host =
                new Host(options, data, demo.environment(), output, InstantSource.fixed(at), runtime -> runtime)) {
            if (!data.isGiven()) {
                try (TicketLog log = options.log.read(output);
                        Stream<TicketEvent> events = log.events(at)) {
                    host.desk().load(events, () -> {});
                }
            }
            return host.runtime().deploys().plan();
        }
    }

    /** Building a runtime checks the tools and the guard's rules; an empty desk then finds columns that do not exist. */
    private void validate(List<AgentDefinition> agents) {
        ChatModel neverCalled = request -> {
            throw new IllegalStateException("the runtime is never started");
        };
        try (HelpDesk desk = HelpDesk.create(options.log.mapping().zone())) {
            DeskRuntime.builder(
                            desk,
                            agents.stream().map(Roster::withoutUnconnectedTools).toList(),
                            neverCalled)
                    .price(neverCalled.name(), options.model.price().orElse(FREE))
                    .store(JdbcStore.temporary())
                    .notifier(new TerminalNotifier())
                    .build()
                    .close();
            HelpDesk.tryQueries(desk.data(), agents);
        }
    }

    private static void printSchedule(Output output, AgentDefinition agent, CronTrigger cron, Instant at) {
        List<String> times = Stream.iterate(cron.nextAfter(at), cron::nextAfter)
                .limit(TIMES)
                .map(Instant::toString)
                .toList();
        ObjectNode line = Output.line("schedule")
                .put("agent", agent.slug())
                .put("cron", cron.expression())
                .put("zone", cron.zone().getId());
        times.forEach(line.putArray("next")::add);
        output.result(line, "  " + cron.expression() + " in " + cron.zone() + "\n    " + String.join("\n    ", times));
    }
}
