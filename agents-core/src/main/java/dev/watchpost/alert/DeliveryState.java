package dev.watchpost.alert;

/** Where a message is on its way out. Later releases may add to these. */
public enum DeliveryState {
    /** It waits for its turn, or for another try. */
    PENDING,
    /** A node is sending it. */
    SENDING,
    /** It may have been posted. It keeps its tag while it is looked up. */
    UNKNOWN,
    /** It may have been posted, and looking it up cannot tell. An operator resends or dismisses it. */
    NEEDS_OPERATOR,
    /** It was rejected, and its tag is being released. */
    RELEASING,
    /** It was posted. */
    SENT,
    /** It was refused, and is not tried again unless an operator resends it. Its tag is free, so a later run may alert. */
    REJECTED,
    /** Another alert claimed the tag first, so this one was not posted. */
    DUPLICATE,
    /** An operator gave up on it. It keeps its tag. */
    DISMISSED,
    /** Its agent is in shadow, so it was recorded and not posted. */
    SHADOWED,
    /** An outage has kept it back for a day. It keeps its tag, and goes out by itself when the outage ends. */
    PARKED
}
