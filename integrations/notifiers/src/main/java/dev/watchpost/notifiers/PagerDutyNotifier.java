package dev.watchpost.notifiers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.notifiers.JsonPoster.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Pages through PagerDuty's Events API v2. A notification's channel is the name that the host gave to one of its
 * services. An alert triggers, and its verdict resolves.
 *
 * <p>The notification's id is the {@code dedup_key}, so when a reply is lost the event is sent again, and PagerDuty adds it
 * to the alert that is open. Thread-safe; it keeps no connection open, so there is nothing to close.
 *
 * <pre>{@code
 * builder.notifier("pagerduty", PagerDutyNotifier.builder().service("support", integrationKey).build());
 * }</pre>
 */
public final class PagerDutyNotifier implements Notifier {
    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9]{32}");

    private final Addresses<String> keys;
    private final HttpUrl url;
    private final Duration timeout;
    private final JsonPoster poster;

    private PagerDutyNotifier(Builder builder) {
        this.keys = builder.keys.build();
        this.url = builder.url;
        this.timeout = builder.timeout;
        this.poster = new JsonPoster("PagerDuty", timeout, status -> status == 202, status -> status == 400);
    }

    /** Starts a notifier; at least one service must be set. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public SendResult send(Notification notification) {
        return post(notification).result();
    }

    @Override
    public LookUpResult lookUp(Notification notification, Instant since) {
        return post(notification).ofRepeat();
    }

    /** Resolves, if there is a verdict. An owner acknowledges nothing, since whoever was named may be asleep. */
    @Override
    public SendResult update(String messageId, Notification notification) {
        return notification.verdict().isPresent() ? send(notification) : new SendResult.Sent(messageId);
    }

    @Override
    public void check(String channel) {
        keys.check(channel);
    }

    /** Half a second, since PagerDuty takes about 120 events a minute for each key. */
    @Override
    public Duration pace() {
        return Duration.ofMillis(500);
    }

    @Override
    public Duration timeout() {
        return timeout;
    }

    private Outcome post(Notification message) {
        return keys.use(
                message,
                key -> poster.post(
                        url,
                        Map.of(),
                        Json.write(PagerDutyEvents.of(message, key.strip())).getBytes(UTF_8),
                        message.id()));
    }

    /** Builds a {@link PagerDutyNotifier}. A bad setting is an {@link InvalidInputException}. Not thread-safe. */
    public static final class Builder {
        private final Addresses.Builder<String> keys = new Addresses.Builder<>("PagerDuty service");
        private HttpUrl url = HttpUrl.get("https://events.pagerduty.com/v2/enqueue");
        private Duration timeout = Duration.ofSeconds(10);

        private Builder() {}

        /** Adds a service, for every tenant, under the name that agents use and with its Events API v2 integration key. */
        public Builder service(String name, String integrationKey) {
            if (integrationKey == null || !KEY.matcher(integrationKey.strip()).matches()) {
                // The name is left out, since with the two swapped it is the key.
                throw new InvalidInputException(
                        "PagerDuty service",
                        "needs a name and then an integration key, which has 32 letters and digits");
            }
            return servicePerTenant(name, tenant -> integrationKey);
        }

        /**
         * Adds a service for which each tenant has its own key. The callback is asked for every event, and should answer at
         * once. Null rejects the message, and an exception has it tried again.
         */
        public Builder servicePerTenant(String name, Function<String, @Nullable String> integrationKeys) {
            keys.add(name, integrationKeys);
            return this;
        }

        /** Sets where events go; {@code https://events.pagerduty.com/v2/enqueue} by default. Accounts in the EU have another. */
        public Builder url(String url) {
            this.url = JsonPoster.address("PagerDuty url", url);
            return this;
        }

        /** Sets the longest that one call may take, connecting included; ten seconds by default. */
        public Builder timeout(Duration timeout) {
            this.timeout = JsonPoster.timeout("PagerDuty timeout", timeout);
            return this;
        }

        /** The notifier. PagerDuty is not called until the first message. */
        public PagerDutyNotifier build() {
            return new PagerDutyNotifier(this);
        }
    }
}
