package dev.watchpost.conversation;

/**
 * Someone who writes to an agent. The same person on another channel is another contact.
 *
 * @param id what the channel calls them, such as a phone number
 */
public record Contact(String tenant, String channel, String id) {}
