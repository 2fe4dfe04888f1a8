package dev.watchpost.spring;

import dev.watchpost.error.InvalidInputException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The starter's settings. One that is left out keeps the builder's default, and a mistyped one stops the start.
 *
 * @param enabled Whether to set Watchpost up at all.
 * @param agents Folder of the agents' files; classpath:agents/ if there is one.
 * @param workflows Folder of the workflows' files; classpath:workflows/ if there is one.
 * @param skills Folder of the system skills; classpath:skills/ if there is one.
 * @param sources Further sources of data, by the names that agents' files give them.
 * @param webhooks Webhook endpoints, by the last part of their paths.
 * @param logAlerts Whether to write alerts to the log in place of posting them, for a first try.
 * @param logExceptionMessages Whether exceptions from the application's own beans are logged with their messages.
 * @param operatorChannel Where operators are told of failures.
 * @param tenants Tenants whose schedules run from the start.
 * @param release Number of this release, which rises, so that an old node cannot deploy over a newer one.
 * @param workers How many runs this node works on at once; 8 by default. With 0 it only publishes and reads.
 * @param pollInterval How often this node looks for work, a transaction's events included; 1s by default.
 * @param lease How long a node may be silent before others take its work over; 16s by default.
 * @param drainTime How long a shutdown waits for running work; 30s by default.
 * @param retention How long events, trail entries and transcripts are kept; 30d by default.
 * @param historyRetention How long finished runs, alerts and records of usage are kept.
 * @param monthlyBudget The most that a tenant may spend on models in a month. Every model then needs a price.
 * @param path Where the console and the webhooks are served.
 */
@ConfigurationProperties(prefix = "watchpost", ignoreUnknownFields = false)
record WatchpostProperties(
        @DefaultValue("true") boolean enabled,
        @Nullable String agents,
        @Nullable String workflows,
        @Nullable String skills,
        @DefaultValue Storage store,
        @DefaultValue Data data,
        @DefaultValue Map<String, Data> sources,
        @DefaultValue Model model,
        @DefaultValue Slack slack,
        @DefaultValue Calendar calendar,
        @DefaultValue Console console,
        @DefaultValue Map<String, Webhook> webhooks,
        @DefaultValue("false") boolean logAlerts,
        @DefaultValue("false") boolean logExceptionMessages,
        @Nullable String operatorChannel,
        @Nullable List<String> tenants,
        @Nullable Long release,
        @Nullable Integer workers,
        @Nullable Duration pollInterval,
        @Nullable Duration lease,
        @Nullable Duration drainTime,
        @Nullable Duration retention,
        @DefaultValue("400d") Duration historyRetention,

        @Nullable BigDecimal monthlyBudget,
        @DefaultValue("/watchpost") String path) {

    /**
     * Where Watchpost keeps its own state; by default, in the application's database.
     *
     * @param file SQLite file to keep the state in, for one process.
     * @param prefix Start of the tables' names, which may begin with a schema; watchpost_ by default.
     * @param migrate Whether to create and upgrade the tables at start-up.
     */
    record Storage(
            @Nullable Path file,
            @Nullable String prefix,
            @DefaultValue("true") boolean migrate) {}

    /**
     * What agents may read.
     *
     * @param allow Views or tables that agents may query.
     * @param url JDBC URL of the database; by default, the application's DataSource is used.
     * @param username User to connect to that URL as. Give it no right but to read the allowed views.
     * @param password That user's password.
     * @param timeLimit How long a model's query may take; 10s by default.
     */
    record Data(
            @DefaultValue List<String> allow,
            @Nullable String url,
            @Nullable String username,
            @Nullable String password,
            @Nullable Duration timeLimit) {}

    /**
     * The model of agents that name none.
     *
     * @param name The model's name at its provider.
     * @param provider Whose protocol the model speaks.
     * @param apiKey The provider's API key.
     * @param baseUrl Address of a compatible server; by default, the provider's own.
     * @param inputPrice Price of a million input tokens.
     * @param outputPrice Price of a million output tokens.
     */
    record Model(
            @Nullable String name,
            @DefaultValue("anthropic") Provider provider,
            @Nullable String apiKey,
            @Nullable String baseUrl,
            @Nullable BigDecimal inputPrice,
            @Nullable BigDecimal outputPrice) {}

    enum Provider {
        ANTHROPIC,
        OPENAI
    }

    /**
     * The Slack app that posts alerts.
     *
     * @param token The app's bot token.
     * @param appToken The app-level token, with which buttons and events come over Socket Mode.
     * @param baseUrl Address of Slack's Web API, if not the usual one.
     */
    record Slack(
            @Nullable String token,
            @Nullable String appToken,
            @Nullable String baseUrl) {}

    /**
     * The days that count as business days.
     *
     * @param zone Where days begin and end.
     * @param holidays Country whose public holidays are days off, such as US.
     */
    record Calendar(
            @DefaultValue("UTC") ZoneId zone, @Nullable String holidays) {}

    /**
     * The operator's console, which needs Spring Security or an Authenticator bean.
     *
     * @param enabled Whether to serve the console.
     * @param url Address at which people open it, for links in alerts.
     * @param operatorAuthority Authority of those who may change things.
     * @param viewerAuthority Authority of those who may only read.
     */
    record Console(
            @DefaultValue("true") boolean enabled,
            @Nullable URI url,
            @DefaultValue("ROLE_WATCHPOST_OPERATOR") String operatorAuthority,
            @DefaultValue("ROLE_WATCHPOST_VIEWER") String viewerAuthority) {}

    /**
     * One webhook endpoint.
     *
     * @param sender Whose requests it takes; by default, the sender that the endpoint is named after.
     * @param secret The signing secret; the old and the new one while it is being changed.
     * @param tenant Whose events they are; by default, the default tenant's.
     */
    record Webhook(
            @Nullable Sender sender,
            @DefaultValue List<String> secret,
            @Nullable String tenant) {}

    enum Sender {
        STANDARD,
        GITHUB,
        SENTRY,
        ZENDESK,
        JIRA,
        POSTHOG,
        SLACK
    }

    /** Boot binds a placeholder that it cannot resolve as it stands, which would make a secret that anyone can guess. */
    static String resolved(String property, String secret) {
        if (secret.startsWith("${") && secret.endsWith("}")) {
            throw new InvalidInputException(property, "is a placeholder that nothing resolves; set its variable");
        }
        return secret;
    }

    static <T> void ifSet(@Nullable T value, Consumer<T> setting) {
        if (value != null) {
            setting.accept(value);
        }
    }
}
