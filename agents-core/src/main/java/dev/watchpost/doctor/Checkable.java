package dev.watchpost.doctor;

/** A store, notifier, watch source or model that can check its own set-up. The doctor asks each that implements this. */
@FunctionalInterface
public interface Checkable {
    /**
     * Tells the checkup what is in order and what is not. It changes nothing, and sends nothing that people would see.
     * An exception counts as a failure.
     */
    void checkUp(Checkup checkup);
}
