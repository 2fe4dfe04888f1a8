package dev.watchpost.conversation;

import dev.watchpost.run.Run;
import java.util.Optional;

/** The answer to a {@link Turn}. Hosts read these; they do not implement them. */
public interface Reply {
    /** What to send to the contact; never blank. */
    String text();

    /** Whether the text is one of the two fixed ones of {@link Rail#FAIL_SAFE}. The run says why. */
    boolean failSafe();

    /** Whether the message had come before, so that this is the reply that it got then. */
    boolean redelivered();

    /** The case that the router chose; empty if the turn ended before it was routed. */
    Optional<String> caseKey();

    /** The branch that was entered, if any. */
    Optional<String> branchKey();

    /** The turn's run, which has ended. Its first step says why each earlier case lost. */
    Run run();
}
