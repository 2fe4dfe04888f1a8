package dev.watchpost.alert;

import dev.watchpost.error.ConflictException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;

/** One tenant's outbox, for operators. Thread-safe. Hosts use this; they do not implement it. */
public interface Alerts {
    /** A message as it is now, or {@link NotFoundException} if the tenant has none with this id. */
    Alert get(String id);

    /** The matching messages of every kind, newest first. They can be filtered by agent, subject, run and state. */
    Page<Alert> list(Query query);

    /**
     * Sends an alert again whose delivery cannot be told, at the risk of a second message.
     *
     * @throws ConflictException unless it is in {@link DeliveryState#NEEDS_OPERATOR}
     */
    void resend(String id, String operator);

    /**
     * Gives up on an alert whose delivery cannot be told. It keeps its tag.
     *
     * @throws ConflictException unless it is in {@link DeliveryState#NEEDS_OPERATOR}
     */
    void dismiss(String id, String operator);
}
