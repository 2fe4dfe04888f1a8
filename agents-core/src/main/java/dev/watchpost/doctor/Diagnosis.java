package dev.watchpost.doctor;

/** One thing that the doctor found. Its {@code toString()} says all of it. Hosts read these; they do not implement them. */
public interface Diagnosis {
    /** How it stands. Later releases may add to these. */
    enum Status {
        /** It is in order. */
        OK,
        /** It works, but may cost an alert or money one day. */
        WARNING,
        /** It will not work. */
        FAILED
    }

    /** What was checked: {@code store}, {@code data}, {@code notifier} or {@code model}, and its name if it has one. */
    String part();

    /** How it stands. */
    Status status();

    /** What was found, in words. */
    String finding();

    /** What to change; empty if the status is {@link Status#OK}. */
    String remedy();
}
