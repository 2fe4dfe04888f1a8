package dev.watchpost.model.internal;

import dev.watchpost.model.ModelException;
import dev.watchpost.model.StopReason;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads why a reply ended. Only a reason that is known to mean so makes a finished answer: an agent that takes a broken
 * reply for "nothing to report" loses an alert.
 */
public final class FinishReasons {
    /** What a client reports for a reply that carries a refusal in a field of its own. */
    public static final String REFUSAL = "refusal";

    private static final Set<String> FINISHED =
            Set.of("stop", "end_turn", "stop_sequence", "eos", "eos_token", "end", "complete", "completed", "finished");
    private static final Set<String> CALLING =
            Set.of("tool_calls", "tool_call", "tool_use", "function_call", "tool_execution");
    private static final Set<String> CUT_OFF =
            Set.of("length", "model_length", "max_tokens", "max_output_tokens", "model_context_window_exceeded");
    /** What frameworks put for any reason that they have no constant for, the empty one included. */
    private static final Set<String> ERASED = Set.of("unknown", "_unknown");

    private static final Pattern FILTERED = Pattern.compile(
            "(content_filter(ed)?|refusal|guardrail_intervened|sensitive|error_toxic|blocklist|spii|model_armor"
                    + "|(image_)?(safety|recitation|prohibited_content))(:.*)?");
    private static final Pattern BROKEN = Pattern.compile(".*(malformed|unexpected|too_many|error|abort|cancel).*");
    private static final Pattern QUOTABLE = Pattern.compile("[A-Za-z_: ]{1,60}");

    private FinishReasons() {}

    /** The reason behind a gateway's, where that tells of trouble. Gateways turn what they do not know into "stop". */
    public static String behindGateway(String reason, String upstream) {
        return isTrouble(upstream) ? upstream : reason;
    }

    /** Whether the reason says that something stopped the model: a filter, a limit or a fault. */
    public static boolean isTrouble(String reason) {
        String plain = plain(reason);
        return FILTERED.matcher(plain).matches() || BROKEN.matcher(plain).matches() || CUT_OFF.contains(plain);
    }

    /** The failure for a reply that cannot be used. It was paid for, and the next one may be sound. */
    public static ModelException garbled(String how) {
        return new ModelException(
                ModelException.Kind.IN_DOUBT,
                "the model's reply is not a finished one: " + how,
                null,
                new GarbledReply());
    }

    static StopReason of(RawReply reply) {
        String reason = plain(reply.finishReason());
        if (FILTERED.matcher(reason).matches()) {
            return StopReason.REFUSAL;
        }
        if (CUT_OFF.contains(reason)) {
            return StopReason.LENGTH;
        }
        if (reason.equals("pause_turn")) {
            return StopReason.PAUSE;
        }
        // Some servers give no reason at all, and some say "stop" despite their calls.
        boolean finished = reason.isEmpty() || FINISHED.contains(reason);
        if (!reply.calls().isEmpty() && (finished || CALLING.contains(reason) || ERASED.contains(reason))) {
            if (reply.calls().stream().anyMatch(call -> call.name().isBlank())) {
                throw garbled("a tool call has no name");
            }
            return StopReason.TOOL_CALLS;
        }
        if (CALLING.contains(reason)) {
            throw garbled("it stopped to call a tool, and holds no call");
        }
        if (!finished) {
            boolean quotable = QUOTABLE.matcher(reply.finishReason()).matches();
            throw garbled("its finish reason is " + (quotable ? reply.finishReason() : "unreadable"));
        }
        if (reason.isEmpty() && reply.text().isBlank() && reply.usage().output() == 0) {
            throw garbled("it has no text, no call and no finish reason");
        }
        return StopReason.END;
    }

    private static String plain(String reason) {
        return reason.strip().toLowerCase(Locale.ROOT);
    }
}
