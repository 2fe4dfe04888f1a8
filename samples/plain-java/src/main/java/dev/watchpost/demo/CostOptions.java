package dev.watchpost.demo;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.spend.Price;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that says how much a trial's model may cost. */
final class CostOptions {
    @Option(names = "--cap", paramLabel = "AMOUNT", description = "The most to spend; needs --price. Default: 10.")
    private @Nullable BigDecimal cap;

    Optional<BigDecimal> cap() {
        return Optional.ofNullable(cap);
    }

    /** A started runtime that has what the agents need, but no agent, state or channel of its own. */
    AgentRuntime start(HelpDesk desk, List<AgentDefinition> agents, Optional<ChatModel> model, Optional<Price> price) {
        RuntimeBuilder builder = DeskRuntime.equippedFor(desk, agents, model.orElse(null))
                .store(JdbcStore.temporary())
                .notifier(new TerminalNotifier())
                .workers(0);
        if (price.isPresent()) {
            model.ifPresent(chosen -> builder.price(chosen.name(), price.get()));
        } else if (cap != null && model.isPresent()) {
            throw new InvalidInputException("--cap", "needs --price");
        }
        AgentRuntime runtime = builder.build();
        runtime.start();
        return runtime;
    }
}
