package dev.watchpost.conversation.internal;

import dev.watchpost.conversation.Reply;
import dev.watchpost.routing.RoutingCase;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import java.util.Optional;

/** A reply is never stored apart from its run, so however the run ends, on whichever node, there is one. */
record RunReply(Run run, Declaration host, boolean redelivered) implements Reply {
    static String text(RunReason reason, String output, Declaration host) {
        return switch (reason) {
            case COMPLETED -> output.isBlank() ? host.failureText() : output;
            case MODEL_CALL_LIMIT,
                    TOOL_CALL_LIMIT,
                    REPEATED_CALL,
                    RESULT_SIZE_LIMIT,
                    TIME_LIMIT,
                    BUDGET_EXHAUSTED,
                    OUTPUT_LIMIT,
                    CONTEXT_TOO_LONG -> host.limitText();
            default -> host.failureText();
        };
    }

    @Override
    public String text() {
        return text(run.reason().orElseThrow(), run.output(), host);
    }

    @Override
    public boolean failSafe() {
        return run.reason().orElseThrow() != RunReason.COMPLETED;
    }

    @Override
    public Optional<String> caseKey() {
        return Optional.ofNullable(run.labels().get(Labels.CASE))
                .map(recorded -> host.routing().builtIns().stream()
                        .map(RoutingCase::key)
                        .filter(key -> host.routing().traceName(key).equals(recorded))
                        .findFirst()
                        .orElse(recorded));
    }

    @Override
    public Optional<String> branchKey() {
        return Optional.ofNullable(run.labels().get(Labels.BRANCH));
    }
}
