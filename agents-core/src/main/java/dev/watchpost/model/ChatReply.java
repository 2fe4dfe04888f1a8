package dev.watchpost.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model's whole reply, why it stopped, and what it used. Immutable, and equal by content. */
public final class ChatReply {

    private final Message.Assistant message;
    private final StopReason stopReason;
    private final Usage usage;

    private ChatReply(Message.Assistant message, StopReason stopReason, Usage usage) {
        this.message = message;
        this.stopReason = stopReason;
        this.usage = usage;
    }

    /** A reply. Give {@link Usage#NONE} if the provider reports no tokens. */
    public static ChatReply of(Message.Assistant message, StopReason stopReason, Usage usage) {
        return new ChatReply(message, stopReason, usage);
    }

    /** What the model said. */
    public Message.Assistant message() {
        return message;
    }

    /** Why it stopped. */
    public StopReason stopReason() {
        return stopReason;
    }

    /** The tokens that the call used. */
    public Usage usage() {
        return usage;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ChatReply that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "ChatReply" + parts();
    }

    private List<Object> parts() {
        return List.of(message, stopReason, usage);
    }
}
