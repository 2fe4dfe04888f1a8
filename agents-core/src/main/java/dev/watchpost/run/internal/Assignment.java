package dev.watchpost.run.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.internal.OutputSpec;
import dev.watchpost.internal.Document;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Schemas;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.Text;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a workflow tells a step's run, as the {@code workflow} member of its input. The input has the whole shared
 * context; the prompt has as much as fits, and a tool has the rest.
 */
public final class Assignment {
    public static final String KEY = "workflow";
    public static final String CONTEXT = "context";
    public static final String OUTPUT = "output";
    public static final String SUMMARY = "context_summary";

    /** About 2,000 tokens. */
    private static final int MAX_CONTEXT_CHARS = 8_000;

    private static final String TOOL = "workflow_context";
    private static final String GUIDANCE = """
            ## Your place in a workflow
            You are one step of a workflow. In your input, `workflow.task` is what this step adds to your instructions, and \
            `workflow.context` is what earlier steps made. What is named in `workflow.left_out` did not fit: read it with \
            workflow_context.
            `workflow.feedback` says why the work came to you, and `workflow.last_attempt` why your last try failed. Address both.
            If you answer with a JSON object, its `context_summary` is shown to later steps before anything else.""";

    record ReadInput(
            @JsonPropertyDescription("A name in the shared context.")
            String key,

            @JsonPropertyDescription("The character to start at; by default 0.") @Nullable
            Integer offset) {}

    private Assignment() {}

    static OutputSpec output(RunRow step) {
        return Document.json(step.input.path(KEY).path(OUTPUT)).read(root -> OutputSpec.read(root.fields()));
    }

    /** A run's input as a model is shown it. */
    static JsonNode forPrompt(RunRow run) {
        if (run.parentId == null) {
            return run.input;
        }
        ObjectNode assignment = run.input.path(KEY).deepCopy();
        assignment.remove(OUTPUT);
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

    /** The agent's tools, and for a step the one that reads the context. */
    static Map<String, ToolRegistry.Registered> equip(RunRow run, Map<String, ToolRegistry.Registered> tools) {
        if (run.parentId == null) {
            return tools;
        }
        Tool reader = Tool.of(
                        TOOL,
                        "Reads what an earlier step of this workflow made.",
                        ReadInput.class,
                        (input, call) -> read(run.input.path(KEY).path(CONTEXT), input, call.maxResultSize()))
                .withEffect(Tool.Effect.NONE)
                .withGuidance(GUIDANCE);
        Map<String, ToolRegistry.Registered> all = new LinkedHashMap<>(tools);
        all.put(TOOL, ToolRegistry.Registered.of(reader, Schemas.registry()));
        return all;
    }

    private static ToolResult read(JsonNode context, ReadInput input, int maxSize) {
        if (!context.has(input.key())) {
            return ToolResult.error("The context has no " + Spelling.quote(input.key()) + ". It has: "
                    + context.propertyStream().map(Map.Entry::getKey).toList());
        }
        String text = Product.text(context.get(input.key()));
        int from = requireNonNullElse(input.offset(), 0);
        if (from < 0 || from > text.length()) {
            return ToolResult.error("The offset must be from 0 to " + text.length() + ".");
        }
        if (text.length() - from <= maxSize) {
            return ToolResult.of(text.substring(from));
        }
        String more = "\n[Continue at offset %s.]";
        String page = Text.cut(text.substring(from), Math.max(3, maxSize - 2 * more.length()));
        return ToolResult.of(page + more.formatted(from + page.length() - 1));
    }
}
