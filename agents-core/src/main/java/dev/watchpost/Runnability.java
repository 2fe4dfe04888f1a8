package dev.watchpost;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.StoredDefinition;
import dev.watchpost.deploy.internal.Release;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.run.internal.agent.AgentServices;
import dev.watchpost.run.internal.approval.CallbackNotifier;
import dev.watchpost.trigger.internal.TriggerKinds;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.internal.WorkflowNeeds;
import dev.watchpost.workflow.internal.WorkflowTarget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Refuses agents and workflows that this runtime could not run.
 *
 * @param agentsInJava by slug, the agents whose work is the host's code
 * @param conversations the slugs of the agents that hold them
 */
record Runnability(
        AgentServices services,
        CallbackNotifier callbacks,
        TriggerKinds triggerKinds,
        Map<String, Agent> agentsInJava,
        Set<String> conversations) {
    /** By slug, what code this node has; see {@link StoredDefinition#code}. */
    Map<String, String> code() {
        Map<String, String> code = new HashMap<>();
        conversations.forEach(slug -> code.put(slug, StoredDefinition.CONVERSATION));
        agentsInJava.keySet().forEach(slug -> code.put(slug, StoredDefinition.JAVA));
        return code;
    }

    boolean canRun(AgentDefinition agent) {
        try {
            check(agent);
            return true;
        } catch (InvalidInputException e) {
            return false;
        }
    }

    void check(AgentDefinition agent) {
        services.check(agent, agentsInJava.containsKey(agent.slug()));
        List<Problem> problems = triggerKinds.problems(agent.slug(), agent.triggers());
        if (!problems.isEmpty()) {
            throw new InvalidInputException(problems);
        }
        agent.destination().flatMap(callbacks::problemWith).ifPresent(problem -> {
            throw new InvalidInputException(agent.slug(), problem);
        });
    }

    WorkflowNeeds workflowNeeds() {
        return new WorkflowNeeds(callbacks, services, triggerKinds);
    }

    /** The builder's agents and workflows, or an exception with the problems of them all. */
    Release release(RuntimeBuilder settings) {
        List<AgentDefinition> agents =
                settings.agents.values().stream().map(Agent::definition).toList();
        Map<String, String> code = code();
        List<Release.File> files = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (AgentDefinition agent : agents) {
            try {
                check(agent);
            } catch (InvalidInputException e) {
                problems.addAll(e.problems());
            }
            files.add(new Release.File(
                    AgentTarget.KIND, agent.slug(), agent.toJson(), code.getOrDefault(agent.slug(), ""), List.of()));
        }
        for (WorkflowDefinition workflow : settings.workflows.values()) {
            problems.addAll(workflowNeeds().problems(workflow, agents));
            files.add(new Release.File(WorkflowTarget.KIND, workflow.slug(), workflow.toJson(), "", List.of()));
        }
        if (!problems.isEmpty()) {
            throw new InvalidInputException(problems);
        }
        return new Release(settings.release, List.copyOf(files), settings.mergesEdits, settings.pausesGone, "");
    }
}
