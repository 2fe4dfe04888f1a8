package dev.watchpost.web;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.webhook.WebhookSource;
import dev.watchpost.webhook.internal.SigningKeys;

/**
 * The senders whose webhooks Watchpost reads; Slack's source is in its own module. Each takes its secret as the sender
 * shows it, or the old and the new one while that is being changed, and throws {@link InvalidInputException} if one is
 * missing or malformed. The sources are thread-safe.
 */
public final class WebhookSources {
    private WebhookSources() {}

    /**
     * The host's own events: {@code {"source": "<event type>", "payload": {...}}}, signed as Standard Webhooks.
     *
     * @param secrets Base64, with or without {@code whsec_} in front
     */
    public static WebhookSource standard(String... secrets) {
        return new StandardSource(new StandardSignature(secrets));
    }

    /** GitHub's events, in JSON or as a form: {@code github_pr_merged}, {@code github_issue_opened} and so on. */
    public static WebhookSource gitHub(String... secrets) {
        return new GitHubSource(SigningKeys.ofText(secrets));
    }

    /** A Sentry integration's events, by its client secret: {@code sentry_issue_created} and so on. */
    public static WebhookSource sentry(String... secrets) {
        return new SentrySource(SigningKeys.ofText(secrets));
    }

    /** Zendesk's events, and the calls of its triggers: {@code ticket_created}, {@code ticket_updated} and so on. */
    public static WebhookSource zendesk(String... secrets) {
        return new ZendeskSource(SigningKeys.ofText(secrets));
    }

    /** Jira's admin webhooks: {@code jira_issue_created} and so on. */
    public static WebhookSource jira(String... secrets) {
        return new JiraSource(SigningKeys.ofText(secrets));
    }

    /** PostHog's webhook destination, with its signing secret set: {@code posthog_funnel_dropped} and so on. */
    public static WebhookSource postHog(String... secrets) {
        return new PostHogSource(new StandardSignature(secrets));
    }
}
