package dev.watchpost;

/**
 * Proof that an event is committed.
 *
 * @param eventId the id that it was given, or a new one
 * @param duplicate whether an event with that id had come before, so that this one was dropped
 */
public record Receipt(String eventId, boolean duplicate) {}
