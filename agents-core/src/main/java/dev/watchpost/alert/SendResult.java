package dev.watchpost.alert;

import java.time.Duration;

/** What became of one attempt to send. Reasons are stored and shown to operators, so they must hold no secret. */
public sealed interface SendResult {
    /** Accepted. The id is the notifier's own, and comes back to it for updates and threads. */
    record Sent(String messageId) implements SendResult {}

    /** Certainly not posted, and worth another try after this long. */
    record Retry(Duration after, String reason) implements SendResult {}

    /** Certainly not posted, and it never will be as things stand. */
    record Rejected(String reason) implements SendResult {}

    /** It may or may not have been posted. */
    record Unknown(String reason) implements SendResult {}
}
