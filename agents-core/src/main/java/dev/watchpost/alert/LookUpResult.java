package dev.watchpost.alert;

import java.time.Duration;

/** Whether a message whose send had an unknown outcome is there. */
public sealed interface LookUpResult {
    /** It was posted. */
    record Found(String messageId) implements LookUpResult {}

    /** The whole period was searched, and it is not there. */
    record Absent() implements LookUpResult {}

    /** The search failed for now, and is worth another try after this long. */
    record Retry(Duration after, String reason) implements LookUpResult {}

    /** There is no way to know, so an operator must decide. */
    record CannotTell(String reason) implements LookUpResult {}
}
