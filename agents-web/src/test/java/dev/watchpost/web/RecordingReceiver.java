package dev.watchpost.web;

import dev.watchpost.trigger.Event;
import dev.watchpost.webhook.WebhookReceiver;
import dev.watchpost.webhook.WebhookReply;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.WebhookSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps what sources make of requests, in place of a runtime. */
final class RecordingReceiver implements WebhookReceiver {
    final List<WebhookResult> results = new CopyOnWriteArrayList<>();
    final List<String> endpoints = new CopyOnWriteArrayList<>();

    @Override
    public WebhookReply receive(String endpoint, WebhookSource source, WebhookRequest request) {
        WebhookResult result = source.read(request, Delivery.NOW);
        endpoints.add(endpoint);
        results.add(result);
        return result.reply();
    }

    WebhookResult last() {
        return results.get(results.size() - 1);
    }

    List<Event> events() {
        return results.stream().flatMap(result -> result.events().stream()).toList();
    }
}
