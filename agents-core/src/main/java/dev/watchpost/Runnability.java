package dev.watchpost;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.run.internal.agent.AgentServices;
import dev.watchpost.run.internal.approval.CallbackNotifier;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.internal.WorkflowNeeds;
import dev.watchpost.workflow.internal.WorkflowTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Refuses agents and workflows that this runtime could not run.
 *
 * @param agentsInJava by slug, the agents whose work is the host's code
 */
record Runnability(AgentServices services, CallbackNotifier callbacks, Map<String, Agent> agentsInJava) {
    void check(AgentDefinition agent) {
        services.check(agent, agentsInJava.containsKey(agent.slug()));
        agent.destination().flatMap(callbacks::problemWith).ifPresent(problem -> {
            throw new InvalidInputException(agent.slug(), problem);
        });
    }

    WorkflowNeeds workflowNeeds() {
        return new WorkflowNeeds(callbacks, services);
    }

    /** The builder's agents and workflows, or an exception with the problems of them all. */
    List<Deployment.Document> documents(RuntimeBuilder settings) {
        List<AgentDefinition> agents =
                settings.agents.values().stream().map(Agent::definition).toList();
        List<Deployment.Document> documents = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (AgentDefinition agent : agents) {
            try {
                check(agent);
            } catch (InvalidInputException e) {
                problems.addAll(e.problems());
            }
            documents.add(new Deployment.Document(AgentTarget.KIND, agent.slug(), agent.toJson()));
        }
        for (WorkflowDefinition workflow : settings.workflows.values()) {
            problems.addAll(workflowNeeds().problems(workflow, agents));
            documents.add(new Deployment.Document(WorkflowTarget.KIND, workflow.slug(), workflow.toJson()));
        }
        if (!problems.isEmpty()) {
            throw new InvalidInputException(problems);
        }
        return documents;
    }
}
