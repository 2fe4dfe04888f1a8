package dev.watchpost.alert;

import java.net.URI;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A message for people. All its text came from a model or a ticket: show it as text, and ping nobody. Immutable. */
public final class Notification {
    /** What a message is for. */
    public enum Kind {
        /** An agent flags a subject. The body is plain text. */
        ALERT,
        /** A digest or a run's artifact. The body is Markdown, and the title may be empty. */
        MESSAGE,
        /** Work waits for a decision. The body is plain text. */
        APPROVAL,
        /** The runtime tells an operator something. The body is plain text. */
        NOTICE
    }

    private final Builder fields;

    private Notification(Builder fields) {
        this.fields = fields;
    }

    /** Starts a message with the parts that every message has. */
    public static Builder builder(Kind kind, String id, String tenant, String channel) {
        return new Builder(kind, id, tenant, channel);
    }

    /** Starts a message that differs from this one. */
    public Builder toBuilder() {
        return fields.copy();
    }

    /** What the message is for. */
    public Kind kind() {
        return fields.kind;
    }

    /** Random, and the same on every attempt. A notifier attaches it to the message, to find that again. */
    public String id() {
        return fields.id;
    }

    /** Whose message it is. */
    public String tenant() {
        return fields.tenant;
    }

    /** Where it goes, as configured: a channel's name or id, or a person's id. Never chosen by a model. */
    public String channel() {
        return fields.channel;
    }

    /** The headline. */
    public String title() {
        return fields.title;
    }

    /** The text under the headline; may be empty. */
    public String body() {
        return fields.body;
    }

    /** What an alert is about. */
    public Optional<String> subject() {
        return Optional.ofNullable(fields.subject);
    }

    /** An alert's tag. */
    public Optional<String> tag() {
        return Optional.ofNullable(fields.tag);
    }

    /** The tag as people read it: {@code watcher/three-plus-agents} gives "Three plus agents". */
    public Optional<String> typeLabel() {
        return tag().map(tag ->
                        tag.substring(tag.indexOf('/') + 1).replace('-', ' ').replace('_', ' '))
                .filter(words -> !words.isEmpty())
                .map(words -> Character.toUpperCase(words.charAt(0)) + words.substring(1));
    }

    /** How urgent an alert or its escalation is; {@link Severity#WARNING} for any other message. */
    public Severity severity() {
        return fields.severity;
    }

    /** When it was raised, or last given an owner or a verdict. Every message from the outbox has it. */
    public Optional<Instant> changedAt() {
        return Optional.ofNullable(fields.changedAt);
    }

    /** The console's page for an alert or an approval request, if the host has given the console's address. */
    public Optional<URI> consoleLink() {
        return Optional.ofNullable(fields.consoleLink);
    }

    /** Where the subject can be viewed; from the host, never from a model. */
    public Optional<URI> link() {
        return Optional.ofNullable(fields.link);
    }

    /** Labelled facts for the footer, in order. */
    public Map<String, String> details() {
        return fields.details;
    }

    /** The message id of the message whose thread this one joins. */
    public Optional<String> thread() {
        return Optional.ofNullable(fields.thread);
    }

    /** What people can do from the message, in order. */
    public List<Button> buttons() {
        return fields.buttons;
    }

    /** Whether to offer "Useful" and "Not useful", whose answer is a {@link RatingPress}. They outlast a verdict. */
    public boolean asksForRating() {
        return fields.asksForRating;
    }

    /** Who has taken an alert on, as a {@link ButtonPress} named them. */
    public Optional<String> assignee() {
        return Optional.ofNullable(fields.assignee);
    }

    /** How the matter ended, such as "Resolved" or "Approved". */
    public Optional<String> verdict() {
        return Optional.ofNullable(fields.verdict);
    }

    /** Who ended the matter, as a {@link ButtonPress} or the host named them. */
    public Optional<String> verdictBy() {
        return Optional.ofNullable(fields.verdictBy);
    }

    @Override
    public String toString() {
        return "Notification[" + kind() + " to " + channel() + ": " + title() + "]";
    }

    /** Builds a {@link Notification}; each setter matches the accessor of its name. Not thread-safe. */
    public static final class Builder {
        private final Kind kind;
        private String id;
        private final String tenant;
        private String channel;
        private String title = "";
        private String body = "";
        private @Nullable String subject;
        private @Nullable String tag;
        private Severity severity = Severity.WARNING;
        private @Nullable Instant changedAt;
        private @Nullable URI consoleLink;
        private @Nullable URI link;
        private Map<String, String> details = Map.of();
        private @Nullable String thread;
        private List<Button> buttons = List.of();
        private boolean asksForRating;
        private @Nullable String assignee;
        private @Nullable String verdict;
        private @Nullable String verdictBy;

        private Builder(Kind kind, String id, String tenant, String channel) {
            this.kind = kind;
            this.id = id;
            this.tenant = tenant;
            this.channel = channel;
        }

        /** Sets another id, for a copy that is a message of its own. */
        public Builder id(String id) {
            this.id = id;
            return this;
        }

        /** Sets another channel, as when a notifier passes a message on to another. */
        public Builder channel(String channel) {
            this.channel = channel;
            return this;
        }

        /** Sets the headline; empty by default. */
        public Builder title(String title) {
            this.title = title;
            return this;
        }

        /** Sets the text; empty by default. */
        public Builder body(String body) {
            this.body = body;
            return this;
        }

        /** Sets what the message is about. */
        public Builder subject(@Nullable String subject) {
            this.subject = subject;
            return this;
        }

        /** Sets the tag. */
        public Builder tag(@Nullable String tag) {
            this.tag = tag;
            return this;
        }

        /** Sets how urgent it is. */
        public Builder severity(Severity severity) {
            this.severity = severity;
            return this;
        }

        /** Sets when it was raised or last changed. */
        public Builder changedAt(@Nullable Instant changedAt) {
            this.changedAt = changedAt;
            return this;
        }

        /** Sets the link to the console. */
        public Builder consoleLink(@Nullable URI consoleLink) {
            this.consoleLink = consoleLink;
            return this;
        }

        /** Sets the link. */
        public Builder link(@Nullable URI link) {
            this.link = link;
            return this;
        }

        /** Sets the footer, in the map's order. */
        public Builder details(Map<String, String> details) {
            this.details = Collections.unmodifiableMap(new LinkedHashMap<>(details));
            return this;
        }

        /** Sets the thread to join. */
        public Builder thread(@Nullable String thread) {
            this.thread = thread;
            return this;
        }

        /** Sets the buttons; none by default. */
        public Builder buttons(List<Button> buttons) {
            this.buttons = List.copyOf(buttons);
            return this;
        }

        /** Sets whether to offer a rating; not by default. */
        public Builder asksForRating(boolean asks) {
            this.asksForRating = asks;
            return this;
        }

        /** Sets the owner. */
        public Builder assignee(@Nullable String assignee) {
            this.assignee = assignee;
            return this;
        }

        /** Sets how the matter ended, and who ended it. */
        public Builder verdict(@Nullable String verdict, @Nullable String by) {
            this.verdict = verdict;
            this.verdictBy = by;
            return this;
        }

        /** The message. */
        public Notification build() {
            return new Notification(copy());
        }

        private Builder copy() {
            return new Builder(kind, id, tenant, channel)
                    .title(title)
                    .body(body)
                    .subject(subject)
                    .tag(tag)
                    .severity(severity)
                    .changedAt(changedAt)
                    .consoleLink(consoleLink)
                    .link(link)
                    .details(details)
                    .thread(thread)
                    .buttons(buttons)
                    .asksForRating(asksForRating)
                    .assignee(assignee)
                    .verdict(verdict, verdictBy);
        }
    }
}
