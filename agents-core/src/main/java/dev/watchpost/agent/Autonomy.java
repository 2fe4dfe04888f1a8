package dev.watchpost.agent;

/** How much an agent may do without a person's approval. */
public enum Autonomy {
    /** Every artifact needs approval, and so does every tool call that changes anything, memory included. */
    REVIEW_ALL,
    /** What leaves the system needs approval: an artifact with a destination, and calls that notify or act outside. */
    REVIEW_EXTERNAL,
    /** Nothing needs approval, unless a workflow's step or {@code review_core_memory} asks for it. */
    AUTONOMOUS
}
