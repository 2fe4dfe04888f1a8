package dev.watchpost.run.internal.agent;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.Text;
import dev.watchpost.run.internal.approval.ExpectedArtifact;
import dev.watchpost.run.internal.approval.StepAssignment;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets a workflow's step read the part of the shared context that did not fit its prompt. */
final class WorkflowContextTool {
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

    private WorkflowContextTool() {}

    static Tool of(RunRow step) {
        return Tool.of(
                        TOOL,
                        "Reads what an earlier step of this workflow made.",
                        ReadInput.class,
                        (input, call) -> read(
                                step.input.path(StepAssignment.KEY).path(StepAssignment.CONTEXT),
                                input,
                                call.maxResultSize()))
                .withEffect(Tool.Effect.NONE)
                .withGuidance(GUIDANCE);
    }

    private static ToolResult read(JsonNode context, ReadInput input, int maxSize) {
        if (!context.has(input.key())) {
            return ToolResult.error("The context has no " + Spelling.quote(input.key()) + ". It has: "
                    + context.propertyStream().map(Map.Entry::getKey).toList());
        }
        String text = ExpectedArtifact.text(context.get(input.key()));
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
