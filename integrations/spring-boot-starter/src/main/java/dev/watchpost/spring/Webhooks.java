package dev.watchpost.spring;

import dev.watchpost.AgentRuntime;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.inject.internal.Parts;
import dev.watchpost.slack.SlackWebhooks;
import dev.watchpost.spring.WatchpostProperties.Sender;
import dev.watchpost.spring.WatchpostProperties.Webhook;
import dev.watchpost.web.WebhookIntake;
import dev.watchpost.web.WebhookSources;
import dev.watchpost.webhook.WebhookSource;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The endpoints that properties describe, and one for each {@link WebhookSource} bean, under the bean's name. */
final class Webhooks {
    private Webhooks() {}

    static WebhookIntake intake(Map<String, Webhook> described, Parts beans, AgentRuntime runtime) {
        WebhookIntake.Builder intake = WebhookIntake.builder();
        beans.find(WebhookSource.class).forEach(bean -> intake.endpoint(bean.name(), bean.instance(), runtime));
        described.forEach((name, webhook) -> intake.endpoint(
                name, source(name, webhook), webhook.tenant() == null ? runtime : runtime.tenant(webhook.tenant())));
        return intake.build();
    }

    private static WebhookSource source(String name, Webhook webhook) {
        String property = "watchpost.webhooks." + name;
        if (webhook.secret().isEmpty()) {
            throw new InvalidInputException(property + ".secret", "is required, since anyone can reach the endpoint");
        }
        String[] secrets = webhook.secret().stream()
                .map(secret -> WatchpostProperties.resolved(property + ".secret", secret))
                .toArray(String[]::new);
        Sender sender = Optional.ofNullable(webhook.sender())
                .or(() -> Stream.of(Sender.values())
                        .filter(each -> each.name().equalsIgnoreCase(name))
                        .findFirst())
                .orElseThrow(() -> new InvalidInputException(
                        property + ".sender",
                        "must be one of " + Arrays.toString(Sender.values()).toLowerCase(Locale.ROOT)));
        return switch (sender) {
            case STANDARD -> WebhookSources.standard(secrets);
            case GITHUB -> WebhookSources.gitHub(secrets);
            case SENTRY -> WebhookSources.sentry(secrets);
            case ZENDESK -> WebhookSources.zendesk(secrets);
            case JIRA -> WebhookSources.jira(secrets);
            case POSTHOG -> WebhookSources.postHog(secrets);
            case SLACK -> SlackWebhooks.signedWith(secrets);
        };
    }
}
