package dev.watchpost.workflow.internal;

import dev.watchpost.workflow.WorkflowStep;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where a workflow's steps lead. Every loop has a link that leads back in the list, so capping those caps them all. */
public record Routes(List<WorkflowStep> steps) {

    /** Empty for the two ways to finish. */
    Optional<WorkflowStep> step(String name) {
        return steps.stream().filter(step -> step.name().equals(name)).findFirst();
    }

    String afterSuccess(WorkflowStep step) {
        int next = steps.indexOf(step) + 1;
        return step.onSuccess().orElse(next < steps.size() ? steps.get(next).name() : WorkflowStep.END);
    }

    String afterFailure(WorkflowStep step) {
        return step.onFailure().orElse(WorkflowStep.FAIL);
    }

    /** Whether a step with no agent approves or delivers the kind of artifact that this one makes. */
    boolean handsOnWorkOf(WorkflowStep maker) {
        return steps.stream()
                .anyMatch(step -> step.agent().isEmpty() && step.outputKind().equals(maker.outputKind()));
    }

    boolean leadsBack(WorkflowStep from, String to) {
        return step(to).filter(target -> steps.indexOf(target) <= steps.indexOf(from))
                .isPresent();
    }

    /** The steps and finishes that can follow this one, sooner or later. */
    public Set<String> reachableFrom(WorkflowStep start) {
        Set<String> reached = new HashSet<>();
        Deque<WorkflowStep> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            WorkflowStep from = open.pop();
            for (String next : List.of(afterSuccess(from), afterFailure(from))) {
                if (reached.add(next)) {
                    step(next).ifPresent(open::push);
                }
            }
        }
        return reached;
    }
}
