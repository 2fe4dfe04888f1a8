package dev.watchpost.webhook.internal;

import dev.watchpost.webhook.WebhookRequest;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;

/** Refuses a request whose signed time is so far from ours that it may be a recording played again. */
public final class Timestamps {
    private static final Duration TOLERANCE = Duration.ofMinutes(5);

    private Timestamps() {}

    /** Checks a header that counts seconds since 1970. */
    public static void requireFreshSeconds(WebhookRequest request, String header, Instant now) {
        requireFresh(request, header, now, "seconds since 1970", text -> Instant.ofEpochSecond(Long.parseLong(text)));
    }

    /** Checks a header in ISO 8601. */
    public static void requireFreshIso(WebhookRequest request, String header, Instant now) {
        requireFresh(request, header, now, "an ISO 8601 time", Instant::parse);
    }

    private static void requireFresh(
            WebhookRequest request, String header, Instant now, String form, Function<String, Instant> parse) {
        Instant signed;
        try {
            signed = parse.apply(Unauthenticated.requireHeader(request, header));
        } catch (NumberFormatException | DateTimeException e) {
            throw new Unauthenticated("the header " + header + " must be " + form);
        }
        if (signed.isBefore(now.minus(TOLERANCE)) || signed.isAfter(now.plus(TOLERANCE))) {
            throw new Unauthenticated("stale timestamp: " + header + " must be " + form + ", within "
                    + TOLERANCE.toMinutes() + " minutes of the receiver's clock");
        }
    }
}
