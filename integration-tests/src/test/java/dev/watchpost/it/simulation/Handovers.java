package dev.watchpost.it.simulation;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.it.simulation.HonestModel.Call;
import dev.watchpost.it.simulation.HonestModel.Job;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Query;
import dev.watchpost.trigger.Event;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowFiles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** In some seeds, a workflow that writes a note when a ticket is handed over, perhaps has it edited, and posts it. */
final class Handovers implements Storyline {
    private static final String CHANNEL = "#handovers";
    private static final List<AgentDefinition> AGENTS = Stream.of("writer", "editor")
            .map(slug -> AgentFiles.parse(
                    slug + ".md", "---\ntools: [account_tier, add_note, page_on_call]\n---\nWrite the note.\n"))
            .toList();
    private static final WorkflowDefinition SHORT = workflow("");
    private static final WorkflowDefinition LONG =
            workflow("  - {name: edit, agent: editor, output_kind: note, retry: 2, retry_wait: 5m}\n");

    private final World world;
    private final WorkflowDefinition workflow;
    private final List<String> subjects = new ArrayList<>();
    private final Set<String> givenUp = new HashSet<>();

    Handovers(World world, Dice dice) {
        this.world = world;
        this.workflow = dice.pick(SHORT, LONG);
        for (int left = dice.pick(0, 0, 0, 0, 1, 2); left > 0; left--) {
            String subject = "handover-" + left;
            subjects.add(subject);
            world.agenda.at(dice.between(World.START.plusSeconds(1), World.CLOSING), () -> {
                world.history.add(() -> "DESK " + subject);
                world.send(Event.of("handed_over", Map.of("id", subject)).withId(subject));
            });
        }
        if (!subjects.isEmpty()) {
            teach("writer", dice.pick(SideEffects.READ, SideEffects.NOTE, SideEffects.PAGE));
            teach("editor", SideEffects.READ);
        }
    }

    private static WorkflowDefinition workflow(String middle) {
        return WorkflowFiles.parse("handover.yaml", """
                triggers: [{event: handed_over, subject: id}]
                steps:
                  - {name: write, agent: writer, output_kind: note}
                %s  - {name: post, output_kind: note, destination: "%s"}
                """.formatted(middle, CHANNEL));
    }

    private void teach(String agent, String tool) {
        world.model.teach(
                agent,
                (question, results) ->
                        new Job(List.of(List.of(Call.about(tool, question.eventId()))), note(question.eventId())));
    }

    private static String note(String subject) {
        return "This is the note on " + subject + ".";
    }

    @Override
    public void configure(RuntimeBuilder builder, Node node) {
        if (!subjects.isEmpty()) {
            builder.agents(AGENTS).workflows(workflow);
        }
    }

    /** Reads the runs while retention still has them. */
    @Override
    public void settle() {
        subjects.stream().filter(this::editorFailedThrice).forEach(givenUp::add);
    }

    /** The start of a workflow is owed. A later step has only its own retries, and may fail the workflow when they are spent. */
    @Override
    public List<Demand> demands() {
        return subjects.stream()
                .map(subject -> new Demand(
                        "the note on " + subject,
                        message -> message.channel().equals(CHANNEL)
                                && message.body().equals(note(subject)),
                        givenUp.contains(subject) ? 0 : 1,
                        1))
                .toList();
    }

    private boolean editorFailedThrice(String subject) {
        List<Run> runs = world.anyRuntime()
                .orElseThrow()
                .runs()
                .list(Query.all().agent("editor").subject(subject))
                .items();
        return runs.stream().filter(run -> run.status() == RunStatus.FAILED).count() == 3;
    }
}
