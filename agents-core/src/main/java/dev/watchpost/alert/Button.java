package dev.watchpost.alert;

/**
 * What a person can do from a message. A link to the subject is not a button: see {@link Notification#link()}. Later
 * releases may add to these.
 */
public enum Button {
    /** Marks an alert as dealt with. */
    RESOLVE,
    /** Gives an alert an owner. */
    ASSIGN,
    /** Lets waiting work go on. */
    APPROVE,
    /** Stops waiting work. */
    REJECT
}
