package dev.watchpost.slack;

import java.util.Locale;
import java.util.regex.Pattern;

/** Where a notification was configured to go. */
sealed interface Destination {
    /** A conversation, by its id. */
    record Id(String id) implements Destination {}

    /** A channel, by its name in lower case and without the {@code #}. */
    record Named(String name) implements Destination {}

    /** Somebody's direct messages. */
    record Person(String id) implements Destination {}

    /** Capitals and at least one digit, which tells an id from a name that was typed in capitals. */
    Pattern CONVERSATION_ID = Pattern.compile("[CDG](?=.*[0-9])[A-Z0-9]{2,30}");

    Pattern PERSON_ID = Pattern.compile("[UW](?=.*[0-9])[A-Z0-9]{2,30}");

    static Destination of(String configured) {
        String channel = configured.strip();
        String bare = channel.replaceFirst("^[#@]", "");
        if (!channel.startsWith("#") && PERSON_ID.matcher(bare).matches()) {
            return new Person(bare);
        }
        if (channel.startsWith("@")) {
            throw SlackFailure.permanent("Slack needs a person's member id, such as U012AB3CD, in place of " + channel);
        }
        return CONVERSATION_ID.matcher(channel).matches() ? new Id(channel) : new Named(bare.toLowerCase(Locale.ROOT));
    }
}
