package dev.watchpost.routing;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * What a {@link Router} may ask about a message. Immutable.
 *
 * <p>On a channel that the host did not declare, no rule about a channel holds and nobody is staff.
 */
public final class InboundMessage {
    private final String channel;
    private final String text;
    private final BooleanSupplier staff;
    private final Supplier<Set<String>> slots;

    private InboundMessage(String channel, String text, BooleanSupplier staff, Supplier<Set<String>> slots) {
        this.channel = requireNonNull(channel, "channel");
        this.text = requireNonNull(text, "text");
        this.staff = requireNonNull(staff, "staff");
        this.slots = requireNonNull(slots, "slots");
    }

    /** A message from someone who is not staff, and about whom nothing is known. */
    public static InboundMessage of(String channel, String text) {
        return new InboundMessage(channel, text, () -> false, Set::of);
    }

    /** A copy that asks this whether the sender is in the host's directory. */
    public InboundMessage withStaffLookup(BooleanSupplier staff) {
        return new InboundMessage(channel, text, staff, slots);
    }

    /** A copy that asks this for the names of the slots that are present. */
    public InboundMessage withSlotLookup(Supplier<Set<String>> slots) {
        return new InboundMessage(channel, text, staff, slots);
    }

    /** The channel that the message came by. */
    public String channel() {
        return channel;
    }

    /** What the contact wrote. */
    public String text() {
        return text;
    }

    /** Calls the staff look-up. */
    public boolean senderIsStaff() {
        return staff.getAsBoolean();
    }

    /** Calls the slot look-up. */
    public Set<String> slotsPresent() {
        return slots.get();
    }
}
