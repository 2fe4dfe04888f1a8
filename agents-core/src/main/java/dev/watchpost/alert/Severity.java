package dev.watchpost.alert;

/**
 * How urgent an alert is. The agent's definition sets it for each tag, and a model never chooses it. Later releases may
 * add to these.
 */
public enum Severity {
    /** Worth knowing. */
    INFO,
    /** Needs attention, in working hours. It is the default. */
    WARNING,
    /** Needs attention now, so quiet hours do not hold it. */
    CRITICAL
}
