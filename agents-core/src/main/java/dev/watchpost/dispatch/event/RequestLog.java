package dev.watchpost.dispatch.event;

import dev.watchpost.store.internal.Storage;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailTable;
import dev.watchpost.webhook.WebhookResult;
import java.time.InstantSource;

/** Counts the webhook requests that made no event. Anybody can send those, so they share a row an hour. */
public record RequestLog(Storage storage, InstantSource clock) {
    public void count(String tenant, String endpoint, WebhookResult result) {
        TrailEntry.Outcome outcome = switch (result.outcome()) {
            case ACCEPTED -> null;
            case IGNORED -> TrailEntry.Outcome.IGNORED;
            case UNAUTHENTICATED -> TrailEntry.Outcome.BAD_SIGNATURE;
            case INVALID -> TrailEntry.Outcome.BAD_REQUEST;
        };
        if (outcome != null) {
            storage.change(tx -> tx.table(TrailTable.class)
                    .countRequest(tenant, endpoint, outcome, result.reason().orElse(""), clock.instant()));
        }
    }
}
