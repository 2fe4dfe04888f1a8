package dev.watchpost.run;

/** Why a run ended. Later releases may add to these. */
public enum RunReason {
    /** It did its work. */
    COMPLETED,
    /** Its watch queries found nothing new, so no model was called. */
    NOTHING_NEW,
    /** It is a turn that was answered in shadow: the reply is its output, and the contact was not given it. */
    SHADOWED,
    /** It used up its model calls. */
    MODEL_CALL_LIMIT,
    /** It used up its tool calls. */
    TOOL_CALL_LIMIT,
    /** The model kept making the same call. */
    REPEATED_CALL,
    /** Its tool results together grew too large. */
    RESULT_SIZE_LIMIT,
    /** It ran out of time. */
    TIME_LIMIT,
    /** Its next model call could have gone over a budget, which the detail names. */
    BUDGET_EXHAUSTED,
    /** The token limit cut the model's answer off. */
    OUTPUT_LIMIT,
    /** The model declined to answer. */
    MODEL_REFUSED,
    /** The provider refused the request, and would again. */
    MODEL_FAILED,
    /** The provider kept failing, or asked for a longer wait than the run had. */
    MODEL_UNAVAILABLE,
    /** The prompt is longer than the model can read. */
    CONTEXT_TOO_LONG,
    /** A watch query was refused or failed. */
    WATCH_FAILED,
    /** The agent needs a tool, a model or data that this node lacks, or is in shadow and was given a workflow's step. */
    MISCONFIGURED,
    /** The host's code threw an exception. */
    AGENT_FAILED,
    /** Its answer was empty or did not fit the output schema. */
    INVALID_OUTPUT,
    /** A person or a reviewer refused its work. */
    REJECTED,
    /** Nobody decided on its work in time. */
    APPROVAL_EXPIRED,
    /** It is a workflow, and one of its steps failed. */
    STEP_FAILED,
    /** It is a step that its workflow never came to. */
    NOT_REACHED,
    /** Its worker died several times without the run getting any further. */
    KEEPS_CRASHING,
    /** The host or an operator cancelled it. */
    CANCELLED,
    /** Its agent was paused or deleted. */
    PAUSED,
    /** A tool threw, and the model answered without what it had asked for. */
    TOOL_FAILED,
    /** The model's answer was empty or a tool call written as text, or it left out rows that each need a verdict. */
    NO_VERDICT,
    /** The work has been paid for three times with no outcome. */
    PAID_ATTEMPT_LIMIT,
    /** The work waits for the end of an outage or a silence, and another run will do it. */
    PUT_OFF
}
