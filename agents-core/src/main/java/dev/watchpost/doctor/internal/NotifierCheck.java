package dev.watchpost.doctor.internal;

import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.doctor.Checkable;
import dev.watchpost.doctor.Checkup;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/**
 * Asks a notifier about its channels. With a test channel, it also takes one message through all that "alert once"
 * needs: posting, finding it again, and updating.
 */
public record NotifierCheck(Notifier notifier, Optional<String> testChannel, Timekeeper time) implements Checkable {
    private static final int LOOK_UPS = 3;
    private static final Duration HISTORY_LAG = Duration.ofSeconds(2);

    @Override
    public void checkUp(Checkup checkup) {
        if (!(notifier instanceof Checkable)) {
            checkup.channels().forEach(channel -> checkForm(channel, checkup));
            if (testChannel.isEmpty()) {
                checkup.warn("it cannot check itself, so its service was not reached", "ask for a test message");
            }
        }
        testChannel.ifPresent(channel -> post(channel, checkup));
    }

    private void checkForm(String channel, Checkup checkup) {
        try {
            notifier.check(channel);
        } catch (InvalidInputException e) {
            checkup.fail("cannot send to " + channel + ": " + e.getMessage(), "correct the destination");
        }
    }

    private void post(String channel, Checkup checkup) {
        Instant since = time.instant();
        Notification message = Notification.builder(
                        Notification.Kind.NOTICE, UUID.randomUUID().toString(), checkup.tenant(), channel)
                .title("A test from Watchpost")
                .body("Somebody is checking that alerts can reach this channel. There is nothing to do.")
                .build();
        SendResult posted = notifier.send(message);
        if (!(posted instanceof SendResult.Sent sent)) {
            checkup.fail(
                    "the test message to " + channel + " " + outcome(posted),
                    "mend what the reason names, and try again");
            return;
        }
        checkup.ok("posted a test message to " + channel);
        lookUp(message, since, checkup);
        SendResult updated = notifier.update(
                sent.messageId(),
                message.toBuilder()
                        .body("The test is over. There is nothing to do.")
                        .build());
        if (updated instanceof SendResult.Sent) {
            checkup.ok("updated the test message");
        } else {
            checkup.warn(
                    "the update of the test message " + outcome(updated),
                    "mend that if a message is to show its owner and verdict");
        }
    }

    private void lookUp(Notification message, Instant since, Checkup checkup) {
        LookUpResult result = notifier.lookUp(message, since);
        for (int i = 1;
                i < LOOK_UPS && (result instanceof LookUpResult.Absent || result instanceof LookUpResult.Retry);
                i++) {
            time.pause(HISTORY_LAG);
            result = notifier.lookUp(message, since);
        }
        if (result instanceof LookUpResult.Found) {
            checkup.ok("found the test message again");
        } else if (result instanceof LookUpResult.CannotTell unknown) {
            checkup.warn(
                    "cannot look the test message up: " + unknown.reason(),
                    "mend that, or an operator must settle each send whose reply is lost");
        } else if (result instanceof LookUpResult.Retry later) {
            checkup.warn("could not look the test message up for now: " + later.reason(), "try again later");
        } else {
            checkup.fail(
                    "the look-up says that the test message is absent, so a lost reply would post an alert twice",
                    "check this machine's clock, and that nothing on the way strips the message's id or deletes the message");
        }
    }

    private static String outcome(SendResult result) {
        if (result instanceof SendResult.Rejected rejected) {
            return "was rejected: " + rejected.reason();
        }
        return result instanceof SendResult.Retry retry
                ? "was turned away for now: " + retry.reason()
                : "may or may not have arrived: " + ((SendResult.Unknown) result).reason();
    }
}
