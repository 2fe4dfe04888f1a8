package dev.watchpost.conversation;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.ledger.Subjects;

/**
 * Someone who writes to an agent. The same person on another channel is another contact.
 *
 * @param id what the channel calls them, such as a phone number
 */
public record Contact(String channel, String id) {
    /** Throws {@link InvalidInputException} if the id is blank, or too long for a subject. */
    public Contact {
        id = Subjects.of(id);
        Subjects.of(subject(channel, id));
    }

    /** The subject of their runs, by which their history can be explained or erased. */
    public String subject() {
        return subject(channel, id);
    }

    private static String subject(String channel, String id) {
        return "contact:" + channel + ":" + id;
    }
}
