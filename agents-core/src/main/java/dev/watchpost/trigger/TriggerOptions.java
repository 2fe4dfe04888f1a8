package dev.watchpost.trigger;

import dev.watchpost.internal.Durations;
import dev.watchpost.internal.Slugs;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The settings that every kind of trigger has. */
record TriggerOptions(
        @Nullable String name, boolean enabled, @Nullable Duration expectEvery) {
    static final TriggerOptions DEFAULTS = new TriggerOptions(null, true, null);

    TriggerOptions withName(String name) {
        return new TriggerOptions(Slugs.checked("name", name), enabled, expectEvery);
    }

    TriggerOptions withEnabled(boolean enabled) {
        return new TriggerOptions(name, enabled, expectEvery);
    }

    TriggerOptions withExpectEvery(Duration interval) {
        return new TriggerOptions(name, enabled, Durations.positive("expect_every", interval));
    }
}
