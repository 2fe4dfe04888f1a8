package dev.watchpost.alert;

import org.jspecify.annotations.Nullable;

/**
 * A person's answer to a message.
 *
 * @param notificationId the {@link Notification#id()} of the message
 * @param user who pressed, as the notifier names people
 * @param assignee who was chosen, for {@link Button#ASSIGN} alone
 * @param pressId the same when one press is delivered twice, and different for another press
 */
public record ButtonPress(
        String notificationId,
        Button button,
        String user,
        @Nullable String assignee,
        String pressId) {}
