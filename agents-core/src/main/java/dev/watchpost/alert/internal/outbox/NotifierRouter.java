package dev.watchpost.alert.internal.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.NamedChannel;
import dev.watchpost.internal.Spelling;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Hands each message to the notifier that serves its destination, so that one outbox serves them all. A named notifier gets
 * what follows its name, and the host's own gets every other destination as it was written.
 *
 * @param callbacks serves the host's receivers of artifacts, at the pace and with the time-out of the host's notifier
 * @param console the console's address
 */
public record NotifierRouter(
        Notifier hosts,
        Map<String, Notifier> named,
        Notifier callbacks,
        @Nullable URI console) {
    /** A notifier, and a message as it is to see it. */
    record Route(Notifier notifier, Notification message) {}

    Route route(Notification message) {
        String destination = message.channel();
        return new Route(
                ChannelRow.isCallback(destination) ? callbacks : notifierOf(destination),
                message.toBuilder()
                        .channel(channelOf(destination))
                        .consoleLink(consoleLink(message))
                        .build());
    }

    public Duration pace(String destination) {
        return notifierOf(destination).pace();
    }

    public Duration timeout(String destination) {
        return notifierOf(destination).timeout();
    }

    public List<String> split(String destination, String markdown) {
        return notifierOf(destination).split(markdown);
    }

    /** What its notifier finds wrong with a destination. */
    public Optional<String> problemWith(String destination) {
        try {
            if (!ChannelRow.isCallback(destination)) {
                notifierOf(destination).check(channelOf(destination));
            }
            return Optional.empty();
        } catch (InvalidInputException e) {
            String names = named.isEmpty() || known(destination).isPresent()
                    ? ""
                    : "; the named notifiers are " + String.join(", ", new TreeSet<>(named.keySet()));
            return Optional.of("cannot send to " + Spelling.quote(destination) + ": "
                    + e.problems().get(0).message() + names);
        }
    }

    private Notifier notifierOf(String destination) {
        return known(destination).map(to -> named.get(to.notifier())).orElse(hosts);
    }

    private String channelOf(String destination) {
        return known(destination).map(NamedChannel::channel).orElse(destination);
    }

    private Optional<NamedChannel> known(String destination) {
        return NamedChannel.of(destination).filter(to -> named.containsKey(to.notifier()));
    }

    private @Nullable URI consoleLink(Notification message) {
        if (console == null) {
            return null;
        }
        Optional<String> page = message.kind() == Notification.Kind.APPROVAL
                ? Optional.of("approvals")
                : message.subject().map(subject -> "trail?subject=" + URLEncoder.encode(subject, UTF_8));
        return page.map(route -> URI.create(console + "#/" + route)).orElse(null);
    }
}
