package dev.watchpost.run.internal.loop;

import dev.watchpost.run.Step;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.tool.ToolResult;
import java.util.Arrays;
import java.util.Optional;

/** The ways in which a call can be left without its tool's own answer. The journal keeps which by how the text begins. */
public enum ToolFault {
    /** An adapter has said that the call had no effect. */
    NOT_REACHED("The tool failed for now, and did nothing. "),
    AWAY("The tool failed, for a reason that should pass."),
    THREW("The tool failed. The operators can see why in the log."),
    CUT_OFF(
            "This call was cut off by a restart, and its outcome is unknown. It was not repeated, and you should not repeat it."),
    NOT_APPROVED("The call needed a person's approval and was not run. It was ");

    private final String text;

    ToolFault(String text) {
        this.text = text;
    }

    public boolean mayHaveActed() {
        return this != NOT_REACHED && this != NOT_APPROVED;
    }

    public ToolResult result(String more) {
        return ToolResult.error(text + more);
    }

    /** What was said after the fixed text. */
    public String remainderOf(StepRow step) {
        return step.output().asText().substring(text.length());
    }

    public static Optional<ToolFault> of(StepRow step) {
        return step.kind() == Step.Kind.TOOL && step.error()
                ? Arrays.stream(values())
                        .filter(fault -> step.output().asText().startsWith(fault.text))
                        .findFirst()
                : Optional.empty();
    }
}
