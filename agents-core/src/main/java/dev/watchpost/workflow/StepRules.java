package dev.watchpost.workflow;

import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import dev.watchpost.workflow.internal.Routes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The rules that span a step's fields or several steps. Each problem is noted at the field to change. */
final class StepRules {
    private static final int MAX_STEPS = 50;

    private StepRules() {}

    static List<WorkflowStep> read(Value list) {
        List<Value> items = list.list();
        if (items.isEmpty() || items.size() > MAX_STEPS) {
            list.problem("a workflow has from 1 to " + MAX_STEPS + " steps");
            return List.of();
        }
        List<WorkflowStep> steps =
                items.stream().map(item -> new WorkflowStep(item.fields())).toList();
        Set<String> names = new LinkedHashSet<>(List.of(WorkflowStep.END, WorkflowStep.FAIL));
        boolean linked = true;
        for (int i = 0; i < steps.size(); i++) {
            String name = steps.get(i).name();
            boolean taken = !name.isEmpty() && !names.add(name);
            if (taken) {
                items.get(i)
                        .fields()
                        .get("name")
                        .problem("'" + name + "' is taken, by an earlier step or as a way to finish");
            }
            linked &= !taken && !name.isEmpty();
            checkAlone(steps.get(i), items.get(i).fields());
        }
        for (Value item : items) {
            linked &= leadsSomewhere(item.fields().get("on_success"), names);
            linked &= leadsSomewhere(item.fields().get("on_failure"), names);
        }
        // With a broken link, what can be reached says nothing of what was meant.
        for (int i = 0; linked && i < steps.size(); i++) {
            checkPlace(new Routes(steps), steps.get(i), items.get(i).fields());
        }
        return steps;
    }

    private static void checkAlone(WorkflowStep step, Fields fields) {
        boolean passesOn = step.needsApproval() || step.destination().isPresent();
        if (!fields.get("agent").isPresent()
                && (!passesOn || step.isReviewer() || step.outputSchema().isPresent())) {
            fields.get("agent")
                    .problem("is required, unless the step only has an earlier step's artifact approved or delivered");
        }
        if (step.isReviewer()
                && (step.destination().isPresent() || step.outputSchema().isPresent())) {
            fields.get("reviewer").problem("makes a verdict, so it takes no destination or output_schema");
        }
    }

    private static boolean leadsSomewhere(Value link, Set<String> names) {
        Optional<String> unknown = link.text().filter(name -> !names.contains(name.toLowerCase(Locale.ROOT)));
        unknown.ifPresent(
                name -> link.problem("there is no step " + Spelling.quote(name) + "; " + Spelling.advice(name, names)));
        return unknown.isEmpty();
    }

    private static void checkPlace(Routes routes, WorkflowStep step, Fields fields) {
        WorkflowStep first = routes.steps().get(0);
        Set<String> ahead = routes.reachableFrom(step);
        if (!step.equals(first) && !routes.reachableFrom(first).contains(step.name())) {
            fields.get("name").problem("no step leads to '" + step.name() + "'");
        } else if (ahead.contains(step.name()) && !ahead.contains(WorkflowStep.END)) {
            fields.get("name").problem("'" + step.name() + "' is in a loop from which no way leads to 'end'");
        } else if (step.agent().isEmpty()
                && (step.needsApproval() || step.destination().isPresent())) {
            boolean supplied = !step.equals(first)
                    && routes.steps().stream()
                            .anyMatch(maker -> maker.agent().isPresent()
                                    && maker.outputKind().equals(step.outputKind())
                                    && routes.reachableFrom(maker).contains(step.name()));
            if (!supplied) {
                fields.get("output_kind")
                        .problem("the step has no agent, and no step before it makes '" + step.outputKind() + "'");
            }
        }
    }
}
