package dev.watchpost.alert.internal.silence;

import dev.watchpost.alert.Silence;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A stored silence. */
public record SilenceRow(String id, Silence.Scope scope, Instant until, String reason, String author, Instant createdAt)
        implements Silence {

    /** Of the silences that cover an alert with this whole tag, the one that ends last. */
    public static Optional<SilenceRow> covering(List<SilenceRow> silences, String tag, String subject) {
        return silences.stream()
                .filter(silence -> silence.covers(tag, subject))
                .max(Comparator.comparing(SilenceRow::until));
    }

    private boolean covers(String tag, String subject) {
        return scope.agent().map(agent -> tag.startsWith(agent + "/")).orElse(true)
                && scope.tag()
                        .map(key -> tag.equals(key) || tag.endsWith("/" + key))
                        .orElse(true)
                && scope.subject().map(subject::equals).orElse(true);
    }

    public String describe() {
        return "silenced by " + author + " until " + until + (reason.isEmpty() ? "" : ": " + reason);
    }
}
