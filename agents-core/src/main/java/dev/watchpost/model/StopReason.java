package dev.watchpost.model;

/** Why a model stopped writing. Later releases may add to these. */
public enum StopReason {
    /** It has said all that it wants to. */
    END,
    /** It waits for the answers to its tool calls. */
    TOOL_CALLS,
    /** A token limit cut the reply off, so its tool calls cannot be trusted. */
    LENGTH,
    /** It, or a filter in front of it, declined to answer. */
    REFUSAL,
    /** The provider paused a long turn; sending the conversation again continues it. */
    PAUSE
}
