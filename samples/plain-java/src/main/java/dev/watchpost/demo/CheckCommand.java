package dev.watchpost.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.demo.output.Output;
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

    private final Demo demo;

    @Mixin
    private LogOptions logOptions = new LogOptions();

    @Mixin
    private AgentOptions agentOptions = new AgentOptions();

    CheckCommand(Demo demo) {
        this.demo = demo;
    }

    @Override
    public Integer call() {
        Output output = demo.newOutput();
        Optional<Instant> at = logOptions.at();
        List<AgentDefinition> agents = agentOptions.load();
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
