package dev.watchpost.alert.internal.outbox;

import dev.watchpost.alert.ButtonPress;
import dev.watchpost.alert.Notification;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** Hands each button press to whoever owns that kind of message. A press costs one commit and calls nobody. */
public final class ButtonRouter {
    /** Acts on the presses on one kind of message. */
    @FunctionalInterface
    public interface Handler {
        /** Applies a press, which may come more than once. Gives the reason if it changed nothing. */
        Optional<String> pressed(Tx tx, AlertRow message, ButtonPress press);
    }

    private final Storage storage;
    private final Map<Notification.Kind, Handler> handlers = new EnumMap<>(Notification.Kind.class);

    public ButtonRouter(Storage storage) {
        this.storage = storage;
    }

    /** Called only while the runtime is being built. */
    public void route(Notification.Kind kind, Handler handler) {
        handlers.put(kind, handler);
    }

    /** Applies a press, and gives the reason if it changed nothing. */
    public Optional<String> apply(String tenant, ButtonPress press) {
        return storage.write(tx -> {
            Optional<AlertRow> message = tx.table(AlertTable.class).find(tenant, press.notificationId());
            if (message.isEmpty()) {
                return Optional.of("the tenant has no such message");
            }
            Handler handler = handlers.get(message.get().notification().kind());
            return handler == null
                    ? Optional.of("the message has no buttons")
                    : handler.pressed(tx, message.get(), press);
        });
    }
}
