package dev.watchpost.slack;

import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Where a notification was configured to go. */
sealed interface Destination {
    /** A conversation, by its id. */
    record Id(String id) implements Destination {}

    /** A channel, by its name in lower case and without the {@code #}. */
    record Named(String name) implements Destination {}

    /** Somebody's direct messages. */
    record Person(String id) implements Destination {}

    /** Capitals with a digit among them, or as many capitals as an id has: {@code USLACKBOT} is one. */
    String REST_OF_ID = "((?=.*[0-9])[A-Z0-9]{2,30}|[A-Z]{8,10})";

    Pattern CONVERSATION_ID = Pattern.compile("[CDG]" + REST_OF_ID);
    Pattern PERSON_ID = Pattern.compile("[UW]" + REST_OF_ID);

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

    /**
     * Does the work at the configured destination. Only Slack can tell an id without a digit from a name in capitals,
     * such as {@code CUSTOMERS}, so where it knows no such id the work is done at the channel of that name.
     */
    static <T> T at(String configured, Function<Destination, T> work) {
        Destination destination = of(configured);
        try {
            return work.apply(destination);
        } catch (SlackFailure failure) {
            if (destination instanceof Named || !mayBeName(configured) || !failure.foundNoDestination()) {
                throw failure;
            }
            return work.apply(new Named(configured.strip().toLowerCase(Locale.ROOT)));
        }
    }

    static boolean mayBeName(String configured) {
        return configured.strip().matches("[A-Z]+");
    }
}
