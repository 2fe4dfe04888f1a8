package dev.watchpost.alert.internal;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.Alerts;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** {@link Alerts} on the store. */
public record StoredAlerts(String tenant, Storage storage, InstantSource clock, Outbox outbox) implements Alerts {
    @Override
    public Alert get(String id) {
        return storage.read(tx -> find(tx, id));
    }

    @Override
    public Page<Alert> list(Query query) {
        return storage.read(tx -> tx.table(AlertTable.class).list(tenant, query))
                .map(alert -> alert);
    }

    @Override
    public void resend(String id, String operator) {
        decide(id, DeliveryState.PENDING, "resent by " + operator, clock.instant());
    }

    @Override
    public void dismiss(String id, String operator) {
        decide(id, DeliveryState.DISMISSED, "dismissed by " + operator, null);
    }

    private void decide(String id, DeliveryState state, String reason, @Nullable Instant due) {
        storage.change(tx -> {
            AlertRow alert = find(tx, id);
            if (alert.state() != DeliveryState.NEEDS_OPERATOR
                    || !outbox.move(tx, alert, alert.moved(state, reason, clock.instant(), due))) {
                throw new ConflictException("alert " + id + " is not waiting for an operator");
            }
        });
    }

    private AlertRow find(Tx tx, String id) {
        return tx.table(AlertTable.class).find(tenant, id).orElseThrow(() -> new NotFoundException("alert", id));
    }
}
