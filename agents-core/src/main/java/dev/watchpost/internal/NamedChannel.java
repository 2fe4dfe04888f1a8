package dev.watchpost.internal;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A destination that names its notifier, as {@code pagerduty:support} does.
 *
 * @param notifier in lower case
 * @param channel what that notifier knows the place by
 */
public record NamedChannel(String notifier, String channel) {
    private static final Pattern SPELLING = Pattern.compile("([A-Za-z0-9_-]{1,64}):(.*)", Pattern.DOTALL);

    public static Optional<NamedChannel> of(String destination) {
        Matcher parts = SPELLING.matcher(destination.strip());
        return parts.matches()
                ? Optional.of(new NamedChannel(
                        parts.group(1).toLowerCase(Locale.ROOT), parts.group(2).strip()))
                : Optional.empty();
    }
}
