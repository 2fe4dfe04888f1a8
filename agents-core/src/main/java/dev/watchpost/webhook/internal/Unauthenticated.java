package dev.watchpost.webhook.internal;

import dev.watchpost.webhook.WebhookRequest;

/** A request did not prove who sent it. The message quotes nothing from the request. */
public final class Unauthenticated extends RuntimeException {
    public Unauthenticated(String reason) {
        super(reason, null, false, false);
    }

    /** A header without which the request cannot be checked. */
    public static String requireHeader(WebhookRequest request, String name) {
        return request.header(name).orElseThrow(() -> new Unauthenticated("the header " + name + " is missing"));
    }
}
