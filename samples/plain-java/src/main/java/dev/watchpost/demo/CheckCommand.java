package dev.watchpost.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.demo.output.Output;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.spend.Price;
import dev.watchpost.trigger.CronTrigger;
import dev.watchpost.trigger.Trigger;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "check", description = "Validates the agent files. With --at, prints each schedule's next five times.")
final class CheckCommand implements Callable<Integer> {
    private static final int TIMES = 5;

    /** An agent with a budget needs a price, and any will do. */
    private static final Price FREE = Price.perMillion("0", "0");

    private final Demo demo;

    @Mixin
    private HostOptions options = new HostOptions();

    CheckCommand(Demo demo) {
        this.demo = demo;
    }

    @Override
    public Integer call() {
        Output output = demo.newOutput();
        Optional<Instant> at = options.log.at();
        List<AgentDefinition> agents = options.agents.load();
        validate(agents);
        for (AgentDefinition agent : agents) {
            output.result(Output.line("agent").put("agent", agent.slug()), agent.slug() + ": valid");
            for (Trigger trigger : agent.triggers()) {
                if (at.isPresent() && trigger instanceof CronTrigger cron && cron.enabled()) {
                    printSchedule(output, agent, cron, at.get());
                }
            }
        }
        return 0;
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
