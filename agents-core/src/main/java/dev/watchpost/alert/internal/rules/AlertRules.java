package dev.watchpost.alert.internal.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.Button;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Severity;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.NamedChannel;
import dev.watchpost.internal.document.Document;
import dev.watchpost.internal.document.Fields;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code alerts} block of an agent's definition: where and when its alerts go, and what follows them. Immutable. */
public final class AlertRules {
    private final Map<String, String> channels = new TreeMap<>();
    private final Map<String, TagRule> tags = new TreeMap<>();
    private final boolean buttons;
    private final boolean feedback;
    private final boolean threads;
    private final boolean baseline;
    private final @Nullable QuietHours quietHours;
    private final List<EscalationRule> escalations;

    /** @param flagKey gives a tag's flag key, or throws {@link InvalidInputException} if the agent cannot use it */
    public AlertRules(Fields fields, UnaryOperator<String> flagKey) {
        fields.get("channels")
                .entries()
                .forEach((tag, channel) -> channel.attempt(() -> flagKey.apply(tag))
                        .ifPresent(flag -> channel.required().text().ifPresent(name -> channels.put(flag, name))));
        fields.get("tags").entries().forEach((tag, block) -> {
            TagRule rule = TagRule.read(block.fields());
            block.attempt(() -> flagKey.apply(tag)).ifPresent(flag -> {
                if (tags.put(flag, rule) != null) {
                    block.problem("is given twice");
                } else if (!rule.to().isEmpty() && channels.containsKey(flag)) {
                    block.problem("has a destination under 'channels' too; keep one");
                }
            });
        });
        buttons = fields.get("buttons").bool().orElse(true);
        feedback = fields.get("feedback").bool().orElse(false);
        threads = fields.get("threads").bool().orElse(false);
        baseline = fields.get("baseline").bool().orElse(false);
        quietHours = QuietHours.read(fields.get("quiet_hours")).orElse(null);
        escalations = fields.get("escalate").list().stream()
                .flatMap(rule -> EscalationRule.read(rule.fields(), flagKey).stream())
                .distinct()
                .toList();
    }

    /** Reads back what {@link #toJson} wrote. */
    public static AlertRules fromJson(JsonNode json) {
        return Document.json(json).read(root -> new AlertRules(root.fields(), UnaryOperator.identity()));
    }

    /** Whatever differs from the defaults. */
    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        if (!channels.isEmpty()) {
            json.set("channels", Json.tree(channels));
        }
        tags.forEach((flag, rule) -> json.withObjectProperty("tags").set(flag, rule.toJson()));
        if (!buttons) {
            json.put("buttons", false);
        }
        if (feedback) {
            json.put("feedback", true);
        }
        if (threads) {
            json.put("threads", true);
        }
        if (baseline) {
            json.put("baseline", true);
        }
        if (quietHours != null) {
            json.set("quiet_hours", quietHours.toJson());
        }
        escalations.forEach(rule -> json.withArrayProperty("escalate").add(rule.toJson()));
        return json;
    }

    /** Where a tag's alerts go; empty for the agent's channel. */
    public List<String> destinationsOf(String tag) {
        String channel = channels.get(flagOf(tag));
        return channel == null ? tags.getOrDefault(flagOf(tag), TagRule.DEFAULT).to() : List.of(channel);
    }

    /** Where news of a tag goes, if not to the agent's channel. A named notifier may be a pager, which wants none. */
    public Optional<String> channelOf(String tag) {
        return Optional.ofNullable(channels.get(flagOf(tag)))
                .or(() -> destinationsOf(tag).stream()
                        .filter(to -> NamedChannel.of(to).isEmpty())
                        .findFirst());
    }

    /** Every destination that the block names. */
    public Stream<String> destinations() {
        return Stream.of(
                        channels.values().stream(),
                        tags.values().stream().flatMap(rule -> rule.to().stream()),
                        escalations.stream().flatMap(rule -> rule.to().stream()))
                .flatMap(some -> some);
    }

    public Severity severityOf(String tag) {
        return tags.getOrDefault(flagOf(tag), TagRule.DEFAULT).severity();
    }

    public List<Button> buttons() {
        return buttons ? List.of(Button.RESOLVE, Button.ASSIGN) : List.of();
    }

    public boolean feedback() {
        return feedback;
    }

    public boolean threads() {
        return threads;
    }

    public boolean baseline() {
        return baseline;
    }

    public boolean needsCalendar() {
        return escalations.stream().anyMatch(rule -> rule.after().businessDays() > 0);
    }

    /** The instant itself, or the end of the quiet hours that it falls in. */
    public Instant outsideQuietHours(Instant instant) {
        return quietHours == null ? instant : quietHours.outside(instant);
    }

    /** When a message that is ready at this instant may go out. */
    public Instant earliest(Notification message, Instant ready) {
        return message.severity() == Severity.CRITICAL ? ready : outsideQuietHours(ready);
    }

    public List<EscalationRule> escalationsOf(String tag) {
        return escalations.stream()
                .filter(rule -> rule.flags().isEmpty() || rule.flags().contains(flagOf(tag)))
                .toList();
    }

    private static String flagOf(String tag) {
        return tag.substring(tag.indexOf('/') + 1);
    }
}
