package dev.watchpost.agent;

/** Whether an agent wakes, and whether people hear from it. */
public enum AgentStatus {
    /** It runs and alerts. */
    ACTIVE,
    /** It runs, and what it would have sent is recorded instead. */
    SHADOW,
    /** Neither schedules nor events wake it. */
    PAUSED
}
