package dev.watchpost.alert;

/**
 * A person's answer to an alert that {@linkplain Notification#asksForRating() asks for a rating}.
 *
 * @param notificationId the {@link Notification#id()} of the alert
 * @param user who pressed, as the notifier names people
 * @param reason what they typed, which is kept only if the alert was not useful; may be empty
 * @param pressId the same when one press is delivered twice, and different for another press
 */
public record RatingPress(String notificationId, boolean useful, String user, String reason, String pressId) {}
