package dev.watchpost.slack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.doctor.Checkable;
import dev.watchpost.doctor.Checkup;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.NamedChannel;
import dev.watchpost.slack.internal.markdown.Digests;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Posts notifications to Slack in Block Kit. A notification's channel is a channel's name ({@code #alerts}), its id
 * ({@code C0123}), or a person's id ({@code U0123}) for a direct message.
 *
 * <p>Each send is one attempt. Each message carries its notification's id, so that it can be found in the channel's
 * history when Slack's reply is lost. Thread-safe; it keeps no connection open, so there is nothing to close.
 */
public final class SlackNotifier implements Notifier, Checkable {
    private final SlackApi api;
    private final Function<String, @Nullable String> tokens;
    private final Duration pace;
    private final Duration callTimeout;
    private final Channels channels = new Channels();

    private SlackNotifier(Builder builder, Function<String, @Nullable String> tokens) {
        this.api = new SlackApi(builder.baseUrl, builder.callTimeout);
        this.tokens = tokens;
        this.pace = builder.pace;
        this.callTimeout = builder.callTimeout;
    }

    /** Starts a notifier; only the token must be set. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public SendResult send(Notification notification) {
        Optional<String> misrouted = problemWith(notification.channel());
        if (misrouted.isPresent()) {
            // During a deploy, another node may have that notifier.
            return new SendResult.Retry(Duration.ofSeconds(30), misrouted.get());
        }
        try {
            Workspace workspace = workspaceOf(notification);
            Map<String, String> arguments = BlockKit.arguments(notification);
            Optional<MessageId> parent = notification.thread().map(MessageId::parse);
            parent.ifPresent(thread -> arguments.put("thread_ts", thread.root()));
            arguments.put("unfurl_links", "false");
            arguments.put("unfurl_media", "false");

            MessageId posted = parent.isPresent()
                    ? post(workspace, parent.get().channel(), arguments)
                    : Destination.at(notification.channel(), destination -> {
                        MessageId first = post(workspace, channels.address(workspace, destination), arguments);
                        channels.remember(workspace, destination, first.channel());
                        return first;
                    });
            return new SendResult.Sent(posted.toString());
        } catch (SlackFailure failure) {
            return failure.asSendResult();
        }
    }

    private static MessageId post(Workspace workspace, String channel, Map<String, String> arguments) {
        arguments.put("channel", channel);
        JsonNode reply = workspace.call("chat.postMessage", arguments);
        return MessageId.of(reply.path("channel").asText(), reply.path("ts").asText(), reply.path("message"));
    }

    @Override
    public SendResult update(String messageId, Notification notification) {
        try {
            MessageId message = MessageId.parse(messageId);
            Map<String, String> arguments = BlockKit.arguments(notification);
            arguments.put("channel", message.channel());
            arguments.put("ts", message.ts());
            workspaceOf(notification).call("chat.update", arguments);
            return new SendResult.Sent(messageId);
        } catch (SlackFailure failure) {
            return failure.asSendResult();
        }
    }

    @Override
    public LookUpResult lookUp(Notification notification, Instant since) {
        try {
            return new MessageSearch(workspaceOf(notification), channels, notification, since)
                    .find()
                    .<LookUpResult>map(found -> new LookUpResult.Found(found.toString()))
                    .orElseGet(LookUpResult.Absent::new);
        } catch (SlackFailure failure) {
            return failure.asLookUpResult();
        }
    }

    @Override
    public void check(String channel) {
        problemWith(channel).ifPresent(problem -> {
            throw new InvalidInputException("", problem);
        });
    }

    /** No Slack channel has a colon in its name. */
    private static Optional<String> problemWith(String channel) {
        return NamedChannel.of(channel)
                .map(to -> "there is no notifier named '" + to.notifier()
                        + "'; give the runtime's builder one with notifier(name, notifier)");
    }

    @Override
    public List<String> split(String markdown) {
        return Digests.split(markdown, BlockKit.MAX_BODY);
    }

    @Override
    public Duration pace() {
        return pace;
    }

    /** Twice the call timeout, since a direct message takes two calls. */
    @Override
    public Duration timeout() {
        return callTimeout.multipliedBy(2);
    }

    @Override
    public void checkUp(Checkup checkup) {
        try {
            new SlackCheck(workspaceOf(checkup.tenant()), checkup).run();
        } catch (SlackFailure failure) {
            checkup.fail(String.valueOf(failure.getMessage()), "have tokenPerTenant give this tenant's bot token");
        }
    }

    private Workspace workspaceOf(Notification notification) {
        return workspaceOf(notification.tenant());
    }

    private Workspace workspaceOf(String tenant) {
        String token;
        try {
            token = tokens.apply(tenant);
        } catch (RuntimeException e) {
            // The host's message may hold a secret.
            throw SlackFailure.passing(
                    "the Slack token callback threw " + e.getClass().getName() + " for tenant " + tenant);
        }
        if (token == null || !Workspace.isToken(token)) {
            throw SlackFailure.permanent("there is no usable Slack token for tenant " + tenant);
        }
        return new Workspace(api, token);
    }

    /** Builds a {@link SlackNotifier}. A bad setting is an {@link InvalidInputException}. Not thread-safe. */
    public static final class Builder {
        private @Nullable Function<String, @Nullable String> tokens;
        private HttpUrl baseUrl = SlackApi.address(SlackApi.DEFAULT_ADDRESS);
        private Duration pace = Duration.ofSeconds(1);
        private Duration callTimeout = Duration.ofSeconds(10);

        private Builder() {}

        /** Sets one bot token ({@code xoxb-…}) for every tenant. */
        public Builder token(String token) {
            if (token == null || !Workspace.isToken(token)) {
                throw new InvalidInputException("Slack token", "is missing, or holds characters that no token has");
            }
            return tokenPerTenant(tenant -> token);
        }

        /**
         * Sets where each tenant's bot token comes from. The callback is asked for every message, so tokens can change;
         * it should answer at once. Null rejects the message, and an exception has it tried again.
         */
        public Builder tokenPerTenant(Function<String, @Nullable String> tokens) {
            this.tokens = tokens;
            return this;
        }

        /** Sets the address of the Web API; {@code https://slack.com/api/} by default. */
        public Builder baseUrl(String baseUrl) {
            this.baseUrl = SlackApi.address(baseUrl);
            return this;
        }

        /** Sets the least time between two messages to one channel; by default one second, which is Slack's limit. */
        public Builder pace(Duration pace) {
            if (pace.isNegative()) {
                throw new InvalidInputException("Slack pace", "must not be negative");
            }
            this.pace = pace;
            return this;
        }

        /** Sets the longest that one call to Slack may take, connecting included; ten seconds by default. */
        public Builder callTimeout(Duration callTimeout) {
            if (callTimeout.compareTo(Duration.ofMillis(1)) < 0 || callTimeout.compareTo(Duration.ofMinutes(10)) > 0) {
                throw new InvalidInputException("Slack callTimeout", "must be between a millisecond and ten minutes");
            }
            this.callTimeout = callTimeout;
            return this;
        }

        /** The notifier. Slack is not called until the first message. */
        public SlackNotifier build() {
            if (tokens == null) {
                throw new InvalidInputException("Slack token", "is not set: call token(...) or tokenPerTenant(...)");
            }
            return new SlackNotifier(this, tokens);
        }
    }
}
