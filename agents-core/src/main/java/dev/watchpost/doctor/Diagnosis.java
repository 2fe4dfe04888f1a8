package dev.watchpost.doctor;

/**
 * One thing that the doctor found.
 *
 * @param part what was checked: {@code store}, {@code data}, {@code notifier} or {@code model}, and its name if it has one
 * @param remedy what to change; empty if the status is {@link Status#OK}
 */
public record Diagnosis(String part, Status status, String finding, String remedy) {
    /** How it stands. */
    public enum Status {
        /** It is in order. */
        OK,
        /** It works, but may cost an alert or money one day. */
        WARNING,
        /** It will not work. */
        FAILED
    }

    @Override
    public String toString() {
        return status + " " + part + ": " + finding + (remedy.isEmpty() ? "" : ". To mend: " + remedy);
    }
}
