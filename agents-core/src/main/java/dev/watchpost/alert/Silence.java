package dev.watchpost.alert;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Slugs;
import dev.watchpost.ledger.Subjects;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A period in which some alerts are not raised. Hosts read these; they do not implement them. */
public interface Silence {
    /**
     * Which alerts are meant: those that match every part that is given. A blank part counts as not given.
     *
     * @param agent an agent's slug
     * @param tag a whole tag such as {@code ownership-watcher/three-plus-agents}, or a flag key of any agent
     */
    record Scope(
            @Nullable String agent,
            @Nullable String tag,
            @Nullable String subject) {
        /**
         * Spells each part as alerts do.
         *
         * @throws InvalidInputException if no part is given, or no alert could match
         */
        public Scope {
            agent = given(agent)
                    .map(slug -> Slugs.checked("agent", slug.toLowerCase(Locale.ROOT)))
                    .orElse(null);
            tag = given(tag).map(key -> key.toLowerCase(Locale.ROOT)).orElse(null);
            subject = given(subject).map(Subjects::of).orElse(null);
            if (agent == null && tag == null && subject == null) {
                throw new InvalidInputException("silence", "must name an agent, a tag or a subject");
            }
            if (tag != null && !tag.matches("([a-z0-9_-]{1,64}/)?[a-z0-9_-]{1,64}")) {
                throw new InvalidInputException("tag", "must be a flag key such as three-plus-agents, or agent/key");
            }
            if (agent != null && tag != null && tag.contains("/") && !tag.startsWith(agent + "/")) {
                throw new InvalidInputException("tag", "belongs to another agent than " + agent);
            }
        }

        private static Optional<String> given(@Nullable String part) {
            return Optional.ofNullable(part).map(String::strip).filter(text -> !text.isEmpty());
        }
    }

    /** What {@link Alerts#lift} knows it by. */
    String id();

    /** Which alerts it stops. */
    Scope scope();

    /** When it ends. */
    Instant until();

    /** Why it was made; may be empty. */
    String reason();

    /** Who made it. */
    String author();

    /** When it was made. */
    Instant createdAt();
}
