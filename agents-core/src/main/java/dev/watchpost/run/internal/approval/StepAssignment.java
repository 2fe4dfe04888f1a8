package dev.watchpost.run.internal.approval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.internal.OutputSpec;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.document.Document;
import dev.watchpost.run.Artifact;
import dev.watchpost.run.internal.queue.Resumption;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.store.internal.Tx;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a workflow tells a step's run, as the {@code workflow} member of its input. The input has the whole shared
 * context; the prompt has as much as fits, and a tool has the rest.
 */
public final class StepAssignment {
    public static final String KEY = "workflow";
    public static final String STEP = "step";
    public static final String STOPPED_BECAUSE = "stopped_because";
    public static final String CONTEXT = "context";
    public static final String OUTPUT = "output";
    public static final String HANDED_ON = "handed_on";
    public static final String SUMMARY = "context_summary";

    /** About 2,000 tokens. */
    private static final int MAX_CONTEXT_CHARS = 8_000;

    private StepAssignment() {}

    static OutputSpec output(RunRow step) {
        return Document.json(step.input.path(KEY).path(OUTPUT)).read(root -> OutputSpec.read(root.fields()));
    }

    /**
     * Where the workflow takes up what this step leaves over.
     *
     * @param bringsNewRows whether the step would then have rows that the steps after it have not heard of
     */
    public static Resumption resumption(Tx tx, RunRow workflow, RunRow step, boolean bringsNewRows) {
        Stream<String> inherited = Resumption.of(workflow).stream().flatMap(earlier -> earlier.artifacts().stream());
        Stream<String> accepted = tx.table(ArtifactTable.class).ofWorkflowRun(workflow.tenant, workflow.id).stream()
                .filter(artifact -> artifact.state() == Artifact.State.ACCEPTED)
                .map(ArtifactRow::id);
        String stoppedBecause = step.input.path(KEY).path(STOPPED_BECAUSE).textValue();
        return new Resumption(
                step.input.path(KEY).path(STEP).asText(),
                Stream.concat(inherited, accepted).toList(),
                !bringsNewRows || stoppedBecause != null,
                stoppedBecause);
    }

    /** A run's input as a model is shown it. */
    public static JsonNode forPrompt(RunRow run) {
        if (run.parentId == null) {
            return run.input;
        }
        ObjectNode assignment = run.input.path(KEY).deepCopy();
        assignment.remove(List.of(OUTPUT, HANDED_ON));
        ObjectNode shown = Json.object();
        int room = MAX_CONTEXT_CHARS;
        for (Map.Entry<String, JsonNode> entry : byImportance(assignment.path(CONTEXT))) {
            int size = entry.getKey().length() + entry.getValue().toString().length();
            if (size <= room) {
                shown.set(entry.getKey(), entry.getValue());
                room -= size;
            } else {
                assignment.withArrayProperty("left_out").add(entry.getKey());
            }
        }
        return Json.object().<ObjectNode>setAll((ObjectNode) run.input).set(KEY, assignment.set(CONTEXT, shown));
    }

    /** The summary, then the newest first. */
    private static List<Map.Entry<String, JsonNode>> byImportance(JsonNode context) {
        List<Map.Entry<String, JsonNode>> entries = new ArrayList<>(context.properties());
        Collections.reverse(entries);
        entries.sort(Comparator.comparing(entry -> !entry.getKey().equals(SUMMARY)));
        return entries;
    }
}
