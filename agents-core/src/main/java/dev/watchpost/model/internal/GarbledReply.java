package dev.watchpost.model.internal;

/** The cause of a failure in which the model did write a reply, and so was paid, but one that cannot be used. */
public final class GarbledReply extends RuntimeException {
    public GarbledReply() {
        super(null, null, false, false);
    }
}
