package dev.watchpost.conversation;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A contact's message to an agent. Immutable. */
public final class Turn {
    /** The longest text, in chars. */
    public static final int MAX_TEXT = 20_000;

    private static final int MAX_ID = 200;

    private final String agent;
    private final Contact contact;
    private final String text;
    private final @Nullable String id;
    private final @Nullable Boolean staff;
    private final @Nullable Map<String, String> slots;

    private Turn(
            String agent,
            Contact contact,
            String text,
            @Nullable String id,
            @Nullable Boolean staff,
            @Nullable Map<String, String> slots) {
        this.agent = agent;
        this.contact = contact;
        this.text = text;
        this.id = id;
        this.staff = staff;
        this.slots = slots;
    }

    /**
     * A message to the agent with this slug. The text may be empty, as for a photo.
     *
     * @throws InvalidInputException if it is longer than {@link #MAX_TEXT}
     */
    public static Turn of(String agent, Contact contact, String text) {
        if (text.length() > MAX_TEXT) {
            throw new InvalidInputException("text", "is longer than " + MAX_TEXT + " characters");
        }
        return new Turn(agent, contact, Text.clean(text), null, null, null);
    }

    /** This message with the channel's id for it, of at most 200 chars, by which a redelivery is recognised. */
    public Turn withId(String id) {
        if (id.isBlank() || id.length() > MAX_ID) {
            throw new InvalidInputException("id", "must be 1 to " + MAX_ID + " characters");
        }
        return new Turn(agent, contact, text, id, staff, slots);
    }

    /** This message with the answer that the {@link ContactDirectory} would otherwise be asked for. */
    public Turn withStaff(boolean staff) {
        return new Turn(agent, contact, text, id, staff, slots);
    }

    /** This message with the slots that the {@link ContactDirectory} would otherwise be asked for. */
    public Turn withSlots(Map<String, String> slots) {
        return new Turn(agent, contact, text, id, staff, Map.copyOf(slots));
    }

    /** The slug of the agent written to. */
    public String agent() {
        return agent;
    }

    /** Who wrote. */
    public Contact contact() {
        return contact;
    }

    /** What they wrote. */
    public String text() {
        return text;
    }

    /** The channel's id for the message, if one was given. */
    public Optional<String> id() {
        return Optional.ofNullable(id);
    }

    /** Whether the contact is staff, if that was given. */
    public Optional<Boolean> staff() {
        return Optional.ofNullable(staff);
    }

    /** The contact's slots, if they were given. */
    public Optional<Map<String, String>> slots() {
        return Optional.ofNullable(slots);
    }
}
