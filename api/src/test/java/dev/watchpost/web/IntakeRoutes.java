package dev.watchpost.web;

import dev.watchpost.webhook.WebhookReceiver;
import java.util.List;

/** Opens the intake's package-private route table to its listing. */
public final class IntakeRoutes {
    private IntakeRoutes() {}

    /** The method and path of each route that an endpoint gets. */
    public static List<String> of(WebhookReceiver receiver) {
        return WebhookIntake.builder()
                .endpoint("NAME", WebhookSources.gitHub("made-up"), receiver)
                .build()
                .routes()
                .stream()
                .map(route -> route.method() + " " + route.path().replace("NAME", "{name}"))
                .toList();
    }
}
