package dev.watchpost.run.internal.metering;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.model.ChatModel;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.spend.Budget;
import dev.watchpost.spend.Price;
import dev.watchpost.spend.internal.BudgetKeeper;
import dev.watchpost.spend.internal.Cap;
import dev.watchpost.store.internal.Tx;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the host has said about money, and the books that hold runs to it.
 *
 * @param prices by the name of the model
 * @param tenantBudgets the host's code, so it is never called in a transaction
 */
public record Accounting(
        Map<String, Price> prices,
        Function<String, Budget> tenantBudgets,
        ZoneId zone,
        Catalog catalog,
        BudgetKeeper budgets) {

    /** Throws {@link InvalidInputException} if one of the models, which run under the owner's budget, has no price. */
    public void requirePrices(String owner, Collection<ChatModel> models) {
        List<Problem> problems = models.stream()
                .map(ChatModel::name)
                .distinct()
                .filter(name -> !prices.containsKey(name))
                .map(name -> new Problem(owner, noPrice(name)))
                .toList();
        if (!problems.isEmpty()) {
            throw new InvalidInputException(problems);
        }
    }

    static String noPrice(String model) {
        return "a budget applies, but model '" + model
                + "' has no price; give the runtime's builder one with price(...)";
    }

    /**
     * The limits on a run's calls, narrowest first. A limit per run is that of the version which the run began with. The
     * others are shared between runs, so they are those of the current version.
     */
    List<Cap> caps(Tx tx, RunRow run, AgentDefinition agent, Budget ofTenant) {
        Roster roster = catalog.roster(tx, run.tenant);
        String channel = new AgentTarget(agent, run.version, null).channel().orElse(null);
        List<Cap> caps = new ArrayList<>(caps(roster, run.agent, agent.budget(), run.id, channel));
        if (run.parentId != null && run.workflow != null) {
            Budget begunWith = tx.table(RunTable.class)
                    .find(run.tenant, run.parentId)
                    .flatMap(parent -> catalog.version(tx, run.tenant, parent.kind, parent.agent, parent.version))
                    .map(Target::budget)
                    .orElse(Budget.none());
            String ofWorkflow =
                    roster.target(run.workflow).flatMap(Target::channel).orElse(channel);
            caps.addAll(caps(roster, run.workflow, begunWith, run.parentId, ofWorkflow));
        }
        caps.addAll(Cap.of("", ofTenant, requireNonNullElse(run.parentId, run.id), channel));
        return caps;
    }

    private static List<Cap> caps(
            Roster roster, String slug, Budget begunWith, String runId, @Nullable String channel) {
        Budget current = roster.target(slug).map(Target::budget).orElse(begunWith);
        return Stream.concat(
                        Cap.of(slug, begunWith, runId, channel).stream().filter(Cap::isPerRun),
                        Cap.of(slug, current, runId, channel).stream().filter(cap -> !cap.isPerRun()))
                .toList();
    }
}
