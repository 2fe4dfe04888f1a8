package dev.watchpost;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.StoredDefinition;
import dev.watchpost.alert.internal.rules.AlertRules;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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

    /** What a run needs. Its triggers have done their part by then, and any node may deliver its artifact. */
    void checkWork(AgentDefinition agent) {
        services.check(agent, agentsInJava.containsKey(agent.slug()));
    }

    void check(AgentDefinition agent) {
        checkWork(agent);
        List<Problem> problems = new ArrayList<>(triggerKinds.problems(agent.slug(), agent.triggers()));
        agent.destination()
                .flatMap(callbacks::problemWith)
                .ifPresent(problem -> problems.add(new Problem(agent.slug(), problem)));
        problems.addAll(problemsWith(agent.slug(), destinationsOf(agent)));
        if (!problems.isEmpty()) {
            throw new InvalidInputException(problems);
        }
    }

    static Stream<String> destinationsOf(AgentDefinition agent) {
        List<Optional<String>> own =
                List.of(agent.channel(), agent.destination(), agent.approval().channel());
        return Stream.concat(
                own.stream().flatMap(Optional::stream),
                AlertRules.fromJson(agent.alerts()).destinations());
    }

    private List<Problem> problemsWith(String where, Stream<String> destinations) {
        return destinations
                .distinct()
                .flatMap(to -> services.alerting().notifiers().problemWith(to).stream())
                .map(problem -> new Problem(where, problem))
                .toList();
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
        Set<String> slugs = new HashSet<>(settings.agents.keySet());
        slugs.addAll(settings.workflows.keySet());
        List<Problem> problems =
                new ArrayList<>(problemsWith("operatorChannel", Stream.ofNullable(settings.operatorChannel)));
        for (AgentDefinition agent : agents) {
            try {
                check(agent);
            } catch (InvalidInputException e) {
                problems.addAll(e.problems());
            }
            files.add(new Release.File(
                    AgentTarget.KIND,
                    agent.slug(),
                    agent.toJson().without("renamed_from"),
                    code.getOrDefault(agent.slug(), ""),
                    agent.renamedFrom()));
            for (String old : agent.renamedFrom()) {
                if (!slugs.add(old)) {
                    problems.add(new Problem(
                            agent.slug(),
                            "renamed_from: '" + old + "' is still in use, as an id or in another renamed_from"));
                }
            }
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
