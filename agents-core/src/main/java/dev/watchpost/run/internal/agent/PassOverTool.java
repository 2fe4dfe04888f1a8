package dev.watchpost.run.internal.agent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.run.internal.scan.Finding;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import java.util.List;
import java.util.Optional;

/** The {@code pass_over} tool of an agent with explicit verdicts. It changes nothing: the verdicts are its steps. */
record PassOverTool(List<Finding> rows) implements Tool {
    static final String NAME = "pass_over";

    private static final int MAX_REASON = 500;
    private static final JsonNode SCHEMA = Json.parse("""
            {"type": "object",
             "properties": {
               "subject": {"type": ["string", "number"], "description": "The row's subject."},
               "reason": {"type": "string", "description": "Why it needs no alert, in a sentence."},
               "tag": {"type": "string", "description": "The row's tag, to pass over just one of the subject's rows."}},
             "required": ["subject", "reason"],
             "additionalProperties": false}""");

    /** The reason that the model gave for passing over the row, if it did. */
    static Optional<String> reasonFor(Finding row, List<StepRow> steps) {
        return steps.stream()
                .filter(step -> step.kind() == Step.Kind.TOOL
                        && step.name().equals(NAME)
                        && !step.error()
                        && names(step.input(), row))
                .findFirst()
                .map(step -> Text.cut(step.input().path("reason").asText().strip(), MAX_REASON));
    }

    private static boolean names(JsonNode input, Finding row) {
        String tag = input.path("tag").asText("").strip();
        try {
            return Subjects.of(input.get("subject")).equals(row.subject())
                    && (tag.isEmpty() || tag.substring(tag.lastIndexOf('/') + 1).equalsIgnoreCase(row.tag()));
        } catch (InvalidInputException noSubject) {
            return false;
        }
    }

    @Override
    public ToolResult call(JsonNode input, ToolContext context) {
        if (input.path("reason").asText().isBlank()) {
            return ToolResult.error("reason must not be blank.");
        }
        return rows.stream().anyMatch(row -> names(input, row))
                ? ToolResult.of("Passed over.")
                : ToolResult.error("No row that is still to be judged has that subject and tag.");
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return "Says that a watch row needs no alert, and why.";
    }

    @Override
    public JsonNode inputSchema() {
        return SCHEMA.deepCopy();
    }

    @Override
    public Effect effect() {
        return Effect.NONE;
    }

    @Override
    public String guidance() {
        return """
                ## Verdicts
                Every watch row needs a verdict: alert on it, or call pass_over with the reason. If you could not check a \
                row, do neither, and it will be shown to you again.""";
    }
}
