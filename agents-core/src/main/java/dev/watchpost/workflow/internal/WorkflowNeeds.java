package dev.watchpost.workflow.internal;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.Spelling;
import dev.watchpost.run.internal.agent.AgentServices;
import dev.watchpost.run.internal.approval.CallbackNotifier;
import dev.watchpost.spend.Budget;
import dev.watchpost.trigger.internal.TriggerKinds;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a workflow needs from the runtime that it is given to. */
public record WorkflowNeeds(CallbackNotifier callbacks, AgentServices services, TriggerKinds triggerKinds) {

    /** Each agent, callback and price that the workflow needs and there is not. */
    public List<Problem> problems(WorkflowDefinition workflow, List<AgentDefinition> known) {
        Map<String, AgentDefinition> agents = new TreeMap<>();
        known.forEach(agent -> agents.put(agent.slug(), agent));
        List<Problem> problems = new ArrayList<>(triggerKinds.problems(workflow.slug(), workflow.triggers()));
        if (agents.containsKey(workflow.slug())) {
            problems.add(new Problem(workflow.slug(), "is also the name of an agent"));
        }
        for (WorkflowStep step : workflow.steps()) {
            String where = workflow.slug() + ", step '" + step.name() + "'";
            Stream.concat(step.agent().stream(), step.compensate().stream())
                    .map(slug -> agents.containsKey(slug)
                            ? unpriced(workflow, agents.get(slug))
                            : unknown(slug, agents.keySet()))
                    .flatMap(Optional::stream)
                    .forEach(problem -> problems.add(new Problem(where, problem)));
            step.destination()
                    .flatMap(callbacks::problemWith)
                    .ifPresent(problem -> problems.add(new Problem(where, problem)));
        }
        return problems;
    }

    private static Optional<String> unknown(String slug, Set<String> agents) {
        return Optional.of(
                "there is no agent '" + slug + "'" + (agents.isEmpty() ? "" : "; " + Spelling.advice(slug, agents)));
    }

    private Optional<String> unpriced(WorkflowDefinition workflow, AgentDefinition agent) {
        if (workflow.budget().equals(Budget.none()) || !agent.usesModel()) {
            return Optional.empty();
        }
        try {
            services.accounting().requirePrices("", services.models().of(agent));
            return Optional.empty();
        } catch (InvalidInputException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }
}
