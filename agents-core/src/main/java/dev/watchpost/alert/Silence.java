package dev.watchpost.alert;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Slugs;
import dev.watchpost.ledger.Subjects;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A period in which some alerts are not raised. Hosts read these; they do not implement them. */
public interface Silence {
    /** Which alerts are meant. Immutable, and equal by content. */
    final class Scope {
        private final @Nullable String agent;
        private final @Nullable String tag;
        private final @Nullable String subject;

        private Scope(@Nullable String agent, @Nullable String tag, @Nullable String subject) {
            this.agent = agent;
            this.tag = tag;
            this.subject = subject;
        }

        /**
         * The alerts that match every part that is given. A part that is null or blank is not given.
         *
         * @param agent an agent's slug
         * @param tag a whole tag such as {@code ownership-watcher/three-plus-agents}, or a flag key of any agent
         * @throws InvalidInputException if no part is given, or no alert could match
         */
        public static Scope of(@Nullable String agent, @Nullable String tag, @Nullable String subject) {
            return checked(
                    given(agent)
                            .map(slug -> Slugs.checked("agent", slug.toLowerCase(Locale.ROOT)))
                            .orElse(null),
                    given(tag).map(key -> key.toLowerCase(Locale.ROOT)).orElse(null),
                    given(subject).map(Subjects::of).orElse(null));
        }

        private static Scope checked(@Nullable String agent, @Nullable String tag, @Nullable String subject) {
            if (agent == null && tag == null && subject == null) {
                throw new InvalidInputException("silence", "must name an agent, a tag or a subject");
            }
            if (tag != null && !tag.matches("([a-z0-9_-]{1,64}/)?[a-z0-9_-]{1,64}")) {
                throw new InvalidInputException("tag", "must be a flag key such as three-plus-agents, or agent/key");
            }
            if (agent != null && tag != null && tag.contains("/") && !tag.startsWith(agent + "/")) {
                throw new InvalidInputException("tag", "belongs to another agent than " + agent);
            }
            return new Scope(agent, tag, subject);
        }

        private static Optional<String> given(@Nullable String part) {
            return Optional.ofNullable(part).map(String::strip).filter(text -> !text.isEmpty());
        }

        /** The agent's slug, if one is meant. */
        public Optional<String> agent() {
            return Optional.ofNullable(agent);
        }

        /** The whole tag or the flag key, if one is meant. */
        public Optional<String> tag() {
            return Optional.ofNullable(tag);
        }

        /** The subject, if one is meant. */
        public Optional<String> subject() {
            return Optional.ofNullable(subject);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Scope that && parts().equals(that.parts());
        }

        @Override
        public int hashCode() {
            return parts().hashCode();
        }

        @Override
        public String toString() {
            return "Scope" + parts();
        }

        private List<Object> parts() {
            return List.of(agent(), tag(), subject());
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
