package dev.watchpost.run;

/** What started a run. Later releases may add to these. */
public enum RunSource {
    /** A cron trigger. */
    SCHEDULE,
    /** An event trigger. */
    EVENT,
    /** The host or an operator. */
    MANUAL,
    /** A workflow, as one of its steps. */
    WORKFLOW,
    /** A message in a conversation. */
    CHAT
}
