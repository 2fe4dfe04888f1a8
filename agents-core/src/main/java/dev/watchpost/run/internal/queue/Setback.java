package dev.watchpost.run.internal.queue;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.internal.Text;
import dev.watchpost.run.RunReason;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why a run has left its work undone, and what hope there is for it.
 *
 * @param dependency the model, tool or other part of the host that is at fault, if one is
 * @param notBefore when it is worth trying again, if that is known
 * @param spoiled whether a reply was paid for and has to be thrown away
 * @param rowsInHand whether the run had found rows, which are owed an outcome whatever started it
 */
public record Setback(
        RunReason reason,
        String detail,
        Outlook outlook,
        @Nullable String dependency,
        @Nullable Instant notBefore,
        boolean spoiled,
        boolean rowsInHand) {
    /** Whether trying again will help. */
    public enum Outlook {
        PASSES,
        PASSES_AT_KNOWN_TIME,
        /** Nobody has said whether it passes. */
        UNCLEAR,
        NEEDS_PERSON
    }

    /** The setback of a run of which only the reason is known; empty for a reason that closes the work. */
    public static Optional<Setback> usualFor(RunReason reason, String detail) {
        return switch (reason) {
            case COMPLETED, NOTHING_NEW, SHADOWED, REJECTED, NOT_REACHED, CANCELLED, PAUSED -> Optional.empty();
            case TIME_LIMIT, MODEL_UNAVAILABLE, KEEPS_CRASHING, PUT_OFF ->
                Optional.of(of(reason, detail, Outlook.PASSES));
            case NO_VERDICT, INVALID_OUTPUT, OUTPUT_LIMIT ->
                Optional.of(of(reason, detail, Outlook.PASSES).withSpoiledReply());
            case AGENT_FAILED, TOOL_FAILED, MISCONFIGURED -> Optional.of(of(reason, detail, Outlook.UNCLEAR));
            default -> Optional.of(of(reason, detail, Outlook.NEEDS_PERSON));
        };
    }

    public static Setback of(RunReason reason, String detail, Outlook outlook) {
        return new Setback(reason, detail, outlook, null, null, false, false);
    }

    public static Setback until(Instant time, RunReason reason, String detail) {
        return of(reason, detail, Outlook.PASSES_AT_KNOWN_TIME).notBefore(time);
    }

    public Setback blaming(@Nullable String part) {
        return new Setback(reason, detail, outlook, part, notBefore, spoiled, rowsInHand);
    }

    public Setback notBefore(@Nullable Instant time) {
        return new Setback(reason, detail, outlook, dependency, time, spoiled, rowsInHand);
    }

    public Setback withSpoiledReply() {
        return new Setback(reason, detail, outlook, dependency, notBefore, true, rowsInHand);
    }

    public Setback withRowsInHand() {
        return new Setback(reason, detail, outlook, dependency, notBefore, spoiled, true);
    }

    /** Whether trying again and again is the way to learn that it is over. */
    public boolean mayPassAnyTime() {
        return outlook == Outlook.PASSES || outlook == Outlook.UNCLEAR;
    }

    /** The dependency, if this may be an outage of it. */
    public Optional<String> outage() {
        return Optional.ofNullable(dependency).filter(part -> mayPassAnyTime());
    }

    /** Names it so that the same trouble has the same name in every run. */
    public String cause(String agent) {
        return outage().orElseGet(() -> requireNonNullElse(dependency, agent) + ": " + Text.name(reason));
    }
}
