package dev.watchpost.trigger;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.trigger.internal.FieldPath;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Wakes on the events of one type that meet a condition. Made by {@link Trigger#event} or {@link Trigger#of}; immutable. */
public final class EventTrigger implements Trigger {
    private final String type;
    private final @Nullable Feed feed;
    private final @Nullable FieldPath subject;
    private final Condition condition;
    private final FlowControl flow;
    private final TriggerOptions options;

    EventTrigger(String type) {
        this(
                Event.checked("type", type),
                null,
                null,
                Condition.always(),
                FlowControl.DEFAULTS,
                TriggerOptions.DEFAULTS);
    }

    EventTrigger(Feed feed) {
        this(feed.eventType(), feed, null, Condition.always(), FlowControl.DEFAULTS, TriggerOptions.DEFAULTS);
    }

    private EventTrigger(
            String type,
            @Nullable Feed feed,
            @Nullable FieldPath subject,
            Condition condition,
            FlowControl flow,
            TriggerOptions options) {
        this.type = type;
        this.feed = feed;
        this.subject = subject;
        this.condition = requireNonNull(condition, "condition");
        this.flow = flow;
        this.options = options;
    }

    /** The type of the events that it listens for. */
    public String type() {
        return type;
    }

    /** Where its events come from, if it was made by {@link Trigger#of}; otherwise they are published. */
    public Optional<Feed> feed() {
        return Optional.ofNullable(feed);
    }

    /** The dotted path at which a payload says what it is about. */
    public Optional<String> subjectPath() {
        return Optional.ofNullable(subject).map(FieldPath::toString);
    }

    /** What the payload is about; empty without a subject path, or unless the path leads to exactly one usable id. */
    public Optional<String> subjectOf(JsonNode payload) {
        List<JsonNode> found = subject == null ? List.of() : subject.valuesIn(payload);
        try {
            return found.size() == 1 ? Optional.of(Subjects.of(found.get(0))) : Optional.empty();
        } catch (InvalidInputException unusable) {
            return Optional.empty();
        }
    }

    /** What a payload must be like; by default, anything. */
    public Condition condition() {
        return condition;
    }

    /** For how long after one of its runs has finished it skips events; zero, the default, for none. */
    public Duration cooldown() {
        return flow.cooldown();
    }

    /**
     * Whether it asks for one cooldown for all subjects. By default each subject has its own, if the trigger has a
     * {@linkplain #subjectPath subject path}. Without one there is a single cooldown, even if events carry subjects.
     */
    public boolean cooldownPerTrigger() {
        return flow.cooldownPerTrigger();
    }

    /** How long a subject must be quiet before its events become one run; zero, the default, for no wait. */
    public Duration debounce() {
        return flow.debounce();
    }

    /** The longest that debouncing holds an event back: 5 minutes by default, and never less than the debounce. */
    public Duration maxWait() {
        return flow.maxWait();
    }

    @Override
    public String key() {
        return name().orElseGet(() -> "event " + type
                + (subject == null ? "" : " by " + subject)
                + (condition.equals(Condition.always()) ? "" : " where " + condition.fingerprint()));
    }

    @Override
    public Optional<String> name() {
        return Optional.ofNullable(options.name());
    }

    @Override
    public boolean enabled() {
        return options.enabled();
    }

    @Override
    public Optional<Duration> expectEvery() {
        return Optional.ofNullable(options.expectEvery());
    }

    /**
     * This trigger with another {@linkplain Feed#every interval} at which its kind is asked.
     *
     * @throws InvalidInputException if it has no feed, or the interval is less than a second
     */
    public EventTrigger withEvery(Duration interval) {
        if (feed == null) {
            throw new InvalidInputException("every", "is only for a trigger that has a kind");
        }
        return new EventTrigger(type, feed.withEvery(interval), subject, condition, flow, options);
    }

    /** This trigger with the subject at a dotted path, such as {@code ticket.id}. */
    public EventTrigger withSubject(String path) {
        return new EventTrigger(type, feed, FieldPath.parse(path), condition, flow, options);
    }

    /** This trigger for just the payloads that meet the condition. */
    public EventTrigger withCondition(Condition condition) {
        return new EventTrigger(type, feed, subject, condition, flow, options);
    }

    /** This trigger with a {@linkplain #cooldown cooldown}. */
    public EventTrigger withCooldown(Duration window) {
        return with(flow.withCooldown(window));
    }

    /** This trigger with one cooldown for all subjects, or with one for each that its subject path finds. */
    public EventTrigger withCooldownPerTrigger(boolean perTrigger) {
        return with(flow.withCooldownPerTrigger(perTrigger));
    }

    /** This trigger with a {@linkplain #debounce debounce}. A shorter maximum wait is raised to it. */
    public EventTrigger withDebounce(Duration quiet) {
        return with(flow.withDebounce(quiet));
    }

    /**
     * This trigger with a {@linkplain #maxWait maximum wait}.
     *
     * @throws InvalidInputException if that is less than the debounce
     */
    public EventTrigger withMaxWait(Duration longest) {
        return with(flow.withMaxWait(longest));
    }

    @Override
    public EventTrigger withName(String name) {
        return with(options.withName(name));
    }

    @Override
    public EventTrigger withEnabled(boolean enabled) {
        return with(options.withEnabled(enabled));
    }

    @Override
    public EventTrigger withExpectEvery(Duration interval) {
        return with(options.withExpectEvery(interval));
    }

    private EventTrigger with(FlowControl changed) {
        return new EventTrigger(type, feed, subject, condition, changed, options);
    }

    private EventTrigger with(TriggerOptions changed) {
        return new EventTrigger(type, feed, subject, condition, flow, changed);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EventTrigger that && content().equals(that.content());
    }

    @Override
    public int hashCode() {
        return content().hashCode();
    }

    private List<Object> content() {
        return List.of(type, feed(), subjectPath(), condition, flow, options);
    }

    @Override
    public String toString() {
        return key();
    }
}
