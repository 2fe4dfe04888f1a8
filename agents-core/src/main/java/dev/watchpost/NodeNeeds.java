package dev.watchpost;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.run.internal.session.Handover;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Holds stored agents against what this node has. Checking SQL is slow, so each agent's last answer is kept. */
final class NodeNeeds implements Handover.Needs {
    private record Answer(Target target, Optional<String> lack) {}

    private final Runnability runnability;
    private final Map<List<String>, Answer> answers = new ConcurrentHashMap<>();

    NodeNeeds(Runnability runnability) {
        this.runnability = runnability;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A roster keeps its targets until the tenant's documents change.
    public Optional<String> unmet(String tenant, Target target) {
        if (!(target instanceof AgentTarget agent)) {
            return Optional.empty();
        }
        List<String> key = List.of(tenant, agent.slug());
        Answer known = answers.get(key);
        if (known == null || known.target() != target) {
            known = new Answer(target, missingCode(agent).or(() -> missingParts(agent.definition())));
            answers.put(key, known);
        }
        return known.lack();
    }

    private Optional<String> missingCode(AgentTarget agent) {
        if (agent.needsJava() && !runnability.agentsInJava().containsKey(agent.slug())) {
            return Optional.of(agent.slug() + " is written in Java, and this node does not have its code");
        }
        if (agent.needsConversation() && !runnability.conversations().contains(agent.slug())) {
            return Optional.of("this node declares no conversation for " + agent.slug());
        }
        return Optional.empty();
    }

    private Optional<String> missingParts(AgentDefinition agent) {
        try {
            runnability.checkWork(agent);
            return Optional.empty();
        } catch (InvalidInputException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            // The host's own data source failed to check a query, so the run is left to find out.
            return Optional.empty();
        }
    }
}
