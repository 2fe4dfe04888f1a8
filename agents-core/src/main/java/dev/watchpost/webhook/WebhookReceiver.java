package dev.watchpost.webhook;

import dev.watchpost.error.StoreUnavailableException;

/** Takes webhooks in for one tenant. The runtime implements it, and a web server calls it. Thread-safe. */
@FunctionalInterface
public interface WebhookReceiver {
    /**
     * Has the source read the request, stores the events, applies the button presses and notes the outcome in the
     * trail. Returns only after the commit.
     *
     * @param endpoint the name under which the trail shows the request
     * @return what to answer the sender
     * @throws StoreUnavailableException if the sender should deliver the request again later
     */
    WebhookReply receive(String endpoint, WebhookSource source, WebhookRequest request);
}
