package dev.watchpost.notifiers;

import static java.util.Objects.requireNonNull;

import dev.watchpost.alert.Notification;
import dev.watchpost.alert.SendResult;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Slugs;
import dev.watchpost.internal.Spelling;
import dev.watchpost.notifiers.JsonPoster.Outcome;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The secrets behind the names that agents use, which match in any letter case.
 *
 * @param kind what a name stands for, in words
 * @param byName for each name, what gives a tenant's secret
 */
record Addresses<T>(String kind, Map<String, Function<String, @Nullable T>> byName) {
    void check(String name) {
        if (!byName.containsKey(normal(name))) {
            throw new InvalidInputException("", unknown(name));
        }
    }

    Outcome use(Notification message, Function<T, Outcome> post) {
        Function<String, @Nullable T> ofTenant = byName.get(normal(message.channel()));
        if (ofTenant == null) {
            // During a deploy, another node may have it.
            return new Outcome(new SendResult.Retry(JsonPoster.DEFAULT_WAIT, unknown(message.channel())));
        }
        T secret;
        try {
            secret = ofTenant.apply(message.tenant());
        } catch (RuntimeException e) {
            // The host's message may hold a secret.
            return new Outcome(new SendResult.Retry(
                    JsonPoster.DEFAULT_WAIT,
                    "the callback of " + kind + " " + message.channel() + " threw "
                            + e.getClass().getName()));
        }
        return secret == null
                ? new Outcome(new SendResult.Rejected(
                        "tenant " + message.tenant() + " has no " + kind + " " + message.channel()))
                : post.apply(secret);
    }

    private String unknown(String name) {
        return "there is no such " + kind + "; " + Spelling.advice(name, new TreeSet<>(byName.keySet()));
    }

    private static String normal(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    static final class Builder<T> {
        private final String kind;
        private final Map<String, Function<String, @Nullable T>> byName = new HashMap<>();

        Builder(String kind) {
            this.kind = kind;
        }

        void add(String name, Function<String, @Nullable T> ofTenant) {
            if (byName.putIfAbsent(Slugs.checked(kind, normal(name)), requireNonNull(ofTenant)) != null) {
                throw new InvalidInputException(kind + " " + name, "is added twice");
            }
        }

        Addresses<T> build() {
            if (byName.isEmpty()) {
                throw new InvalidInputException(kind, "is not set; add at least one");
            }
            return new Addresses<>(kind, Map.copyOf(byName));
        }
    }
}
