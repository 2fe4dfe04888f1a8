package dev.watchpost.model.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds how long a provider asks us to wait: in a header, in Google's {@code RetryInfo}, or in its own words. */
final class RetryAfter {
    private static final String NUMBER = "\\d{1,9}(?:\\.\\d{1,20})?";
    private static final Pattern AMOUNT = Pattern.compile(NUMBER);
    private static final Pattern PART =
            Pattern.compile("\\G ?(" + NUMBER + ") ?(ms|milliseconds?|s|seconds?|m|minutes?|h|hours?)(?![a-z])");
    private static final Pattern ADVICE = Pattern.compile("(?:try again|retry) (?:in|after) ");

    private RetryAfter() {}

    static Optional<Duration> find(
            Function<String, Optional<String>> headers, List<JsonNode> errors, String message, InstantSource clock) {
        return amount(headers.apply("retry-after-ms"), 1)
                .or(() -> amount(headers.apply("x-ms-retry-after-ms"), 1))
                .or(() -> amount(headers.apply("retry-after"), 1000))
                // Measured from the server's own date where it gives one, so that a skewed clock does no harm.
                .or(() -> date(headers.apply("retry-after"))
                        .map(until ->
                                Duration.between(date(headers.apply("date")).orElseGet(clock::instant), until)))
                .or(() -> errors.stream()
                        .flatMap(error -> error.findValuesAsText("retryDelay").stream())
                        .flatMap(delay -> spelled(delay).stream())
                        .findFirst())
                .or(() -> advised(message.toLowerCase(Locale.ROOT)))
                .map(wait -> wait.isNegative() ? Duration.ZERO : wait);
    }

    private static Optional<Duration> advised(String message) {
        Matcher advice = ADVICE.matcher(message);
        return advice.find() ? spelled(message.substring(advice.end())) : Optional.empty();
    }

    /** Reads {@code 41s}, {@code 1m2.5s} or {@code 20 seconds} from the start of the text. */
    private static Optional<Duration> spelled(String text) {
        return PART.matcher(text)
                .results()
                .limit(3)
                .flatMap(part -> amount(Optional.of(part.group(1)), millisIn(part.group(2))).stream())
                .reduce(Duration::plus);
    }

    private static long millisIn(String unit) {
        if (unit.equals("ms") || unit.startsWith("milli")) {
            return 1;
        }
        return switch (unit.charAt(0)) {
            case 'h' -> 3_600_000;
            case 'm' -> 60_000;
            default -> 1_000;
        };
    }

    private static Optional<Duration> amount(Optional<String> text, long millisPerUnit) {
        return text.filter(AMOUNT.asMatchPredicate())
                .map(amount -> Duration.ofMillis(Math.round(Double.parseDouble(amount) * millisPerUnit)));
    }

    private static Optional<Instant> date(Optional<String> text) {
        try {
            return text.map(date -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
