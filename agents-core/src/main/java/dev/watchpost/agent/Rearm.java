package dev.watchpost.agent;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Durations;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When a subject that has been alerted on may be alerted on again with the same tag. Immutable, and equal by content. */
public final class Rearm {
    /** The rules that there are. Later releases may add to these. */
    public enum When {
        /** A subject is alerted on once. */
        NEVER,
        /** Once it has been seen to stay out of the query for the {@link #period}. */
        WHEN_CLEAR,
        /** Once somebody has resolved its alert. */
        ON_RESOLVE,
        /** Once the {@link #period} has passed since its alert was raised. */
        AFTER
    }

    private final When when;
    private final Duration period;

    private Rearm(When when, Duration period) {
        this.when = when;
        this.period = period;
    }

    /** The default: {@code rearm: never} in a file. */
    public static Rearm never() {
        return new Rearm(When.NEVER, Duration.ZERO);
    }

    /** {@code rearm: when_clear} in a file, with its {@code clear_for}, which may be zero. */
    public static Rearm whenClear(Duration clearFor) {
        return new Rearm(When.WHEN_CLEAR, Durations.notNegative("clear_for", clearFor));
    }

    /** {@code rearm: on_resolve} in a file. */
    public static Rearm onResolve() {
        return new Rearm(When.ON_RESOLVE, Duration.ZERO);
    }

    /** As {@code rearm: 30d} in a file. */
    public static Rearm after(Duration period) {
        return new Rearm(When.AFTER, Durations.positive("rearm", period));
    }

    /** Which rule it is. */
    public When when() {
        return when;
    }

    /** The rule's length of time; zero if it has none. */
    public Duration period() {
        return period;
    }

    static Rearm read(Fields query) {
        Optional<Rearm> rule = query.get("rearm").parsed(Rearm::parse);
        Value clearFor = query.get("clear_for");
        Optional<Duration> wait = clearFor.duration();
        if (rule.filter(read -> read.when == When.WHEN_CLEAR).isPresent()) {
            return whenClear(wait.orElse(Duration.ZERO));
        }
        if (wait.isPresent() && (rule.isPresent() || !query.get("rearm").isPresent())) {
            clearFor.problem("has no use without 'rearm: when_clear'");
        }
        return rule.orElse(never());
    }

    private static Rearm parse(String text) {
        if (text.matches("[0-9]+ ?M")) {
            throw new InvalidInputException(
                    "", text + " could mean minutes or months; write min for minutes, or days as in 30d");
        }
        if (text.matches("(?is)p?t?[0-9].*")) {
            return after(Durations.parse(text));
        }
        return switch (Spelling.fold(text)) {
            case "never" -> never();
            case "whenclear" -> whenClear(Duration.ZERO);
            case "onresolve" -> onResolve();
            default ->
                throw new InvalidInputException(
                        "",
                        "must be never, when_clear, on_resolve or a length of time such as 30d, not "
                                + Spelling.quote(text));
        };
    }

    /** The default is left out, so that a definition without the key is stored as it always was. */
    void writeTo(ObjectNode query) {
        if (when != When.NEVER) {
            query.put("rearm", when == When.AFTER ? Durations.format(period) : Text.name(when));
        }
        if (when == When.WHEN_CLEAR && !period.isZero()) {
            query.put("clear_for", Durations.format(period));
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Rearm that && when == that.when && period.equals(that.period);
    }

    @Override
    public int hashCode() {
        return Objects.hash(when, period);
    }

    @Override
    public String toString() {
        return "Rearm[" + Text.name(when) + (period.isZero() ? "" : " " + Durations.format(period)) + "]";
    }
}
