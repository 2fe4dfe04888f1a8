package dev.watchpost;

import dev.watchpost.alert.ButtonPress;
import dev.watchpost.alert.RatingPress;
import dev.watchpost.dispatch.event.EventRow;
import dev.watchpost.dispatch.event.StagedEvents;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.store.internal.JoiningStore;
import dev.watchpost.trigger.Event;
import dev.watchpost.webhook.WebhookReply;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.WebhookSource;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes in one tenant's events and webhook requests. */
record TenantIntake(Node node, String tenant) {
    List<Receipt> publish(List<Event> events) {
        // Not serving(), which may take a second connection while the host's transaction holds the last.
        Wiring parts = node.started();
        Instant now = parts.time.instant();
        List<EventRow> rows =
                events.stream().map(event -> EventRow.of(tenant, event, now)).toList();
        List<Boolean> fresh = withHostsTransaction(parts.joining, rows).orElseGet(() -> dispatch(rows));
        return IntStream.range(0, rows.size())
                .mapToObj(i -> new Receipt(rows.get(i).id(), !fresh.get(i)))
                .toList();
    }

    WebhookReply receive(String endpoint, WebhookSource source, WebhookRequest request) {
        Wiring parts = node.serving(tenant);
        WebhookResult result = source.read(request, parts.time.instant());
        try {
            publish(result.events());
        } catch (InvalidInputException e) {
            result = WebhookResult.invalid(String.valueOf(e.getMessage()));
        }
        Consumer<String> unchanged = why ->
                parts.requests.count(tenant, endpoint, WebhookResult.ignored("a button press changed nothing: " + why));
        for (ButtonPress press : result.presses()) {
            parts.presses.apply(tenant, press).ifPresent(unchanged);
        }
        for (RatingPress press : result.ratings()) {
            parts.storage.write(tx -> parts.ratings.pressed(tx, tenant, press)).ifPresent(unchanged);
        }
        parts.requests.count(tenant, endpoint, result);
        return result.reply();
    }

    private Optional<List<Boolean>> withHostsTransaction(@Nullable JoiningStore store, List<EventRow> rows) {
        if (store == null || rows.isEmpty()) {
            return Optional.empty();
        }
        return store.inHostsTransaction(tx -> StagedEvents.add(tx, rows))
                .or(() -> store.afterHostsCommit(() -> dispatch(rows))
                        ? Optional.of(Collections.nCopies(rows.size(), true))
                        : Optional.empty());
    }

    private List<Boolean> dispatch(List<EventRow> rows) {
        return node.serving(tenant).dispatcher.publish(rows);
    }
}
