package dev.watchpost.trigger;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Durations;
import java.time.Duration;

/** How an event trigger holds events back. */
record FlowControl(Duration cooldown, boolean cooldownPerTrigger, Duration debounce, Duration maxWait) {
    static final FlowControl DEFAULTS = new FlowControl(Duration.ZERO, false, Duration.ZERO, Duration.ofMinutes(5));

    FlowControl withCooldown(Duration window) {
        return new FlowControl(Durations.notNegative("cooldown", window), cooldownPerTrigger, debounce, maxWait);
    }

    FlowControl withCooldownPerTrigger(boolean perTrigger) {
        return new FlowControl(cooldown, perTrigger, debounce, maxWait);
    }

    FlowControl withDebounce(Duration quiet) {
        Durations.notNegative("debounce", quiet);
        return new FlowControl(cooldown, cooldownPerTrigger, quiet, quiet.compareTo(maxWait) > 0 ? quiet : maxWait);
    }

    FlowControl withMaxWait(Duration longest) {
        if (Durations.positive("max_wait", longest).compareTo(debounce) < 0) {
            throw new InvalidInputException("max_wait", "must be at least the debounce, " + Durations.format(debounce));
        }
        return new FlowControl(cooldown, cooldownPerTrigger, debounce, longest);
    }
}
