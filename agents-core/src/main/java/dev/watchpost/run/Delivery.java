package dev.watchpost.run;

/** What became of a run's messages, taken together. The worst of them decides. */
public enum Delivery {
    /** It had none to post. */
    NONE,
    /** All were posted. */
    DELIVERED,
    /** Some are on their way. */
    PENDING,
    /** Some may or may not have been posted. */
    UNKNOWN,
    /** Some were not posted. */
    FAILED
}
