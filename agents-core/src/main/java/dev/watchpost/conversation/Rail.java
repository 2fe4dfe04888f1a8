package dev.watchpost.conversation;

/** The register of what no edit to a behaviour document can open. */
public enum Rail {
    /** Enforced where the model's reply is read: all that can come of it is a {@link Moderation}. */
    MODERATION_ACTIONS(
            "A public comment can only be deleted, escalated to a person or left alone. Any other reply is escalated.",
            "Anyone can write a comment, so the model that reads it must have no way to answer in public."),

    /** Enforced by a section that every case's prompt has, and that no field of the document reaches. */
    BOUNDARIES(
            "The agent is always told to invent no figures, to hand off to a person, and to decline what is out of scope.",
            "A price or a promise in a chat binds the company, whichever case it was made in."),

    /** Enforced where a turn ends. */
    FAIL_SAFE(
            "The contact always gets an answer: one fixed text when the model fails, and another when limits run out.",
            "To a customer, silence looks like being ignored, and nobody at the company would know.");

    private final String rule;
    private final String why;

    Rail(String rule, String why) {
        this.rule = rule;
        this.why = why;
    }

    /** What holds, in words for an operator. */
    public String rule() {
        return rule;
    }

    /** Why it cannot be edited. */
    public String why() {
        return why;
    }
}
