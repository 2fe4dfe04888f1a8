package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Durations;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.Zones;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import dev.watchpost.trigger.Condition;
import dev.watchpost.trigger.CronTrigger;
import dev.watchpost.trigger.EventTrigger;
import dev.watchpost.trigger.Trigger;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Triggers as files and JSON spell them. */
public final class TriggerCodec {
    private enum CooldownPer {
        SUBJECT,
        TRIGGER
    }

    private TriggerCodec() {}

    /** The triggers of a list that have no problem. Two with one key are a problem. */
    public static List<Trigger> readAll(Value list) {
        Map<String, Trigger> byKey = new LinkedHashMap<>();
        for (Value item : list.list()) {
            read(item).ifPresent(trigger -> {
                if (byKey.putIfAbsent(trigger.key(), trigger) != null) {
                    item.problem("an earlier trigger is also '" + trigger.key()
                            + "'; remove one, or give each a name of its own");
                }
            });
        }
        return List.copyOf(byKey.values());
    }

    /** One trigger; empty if a problem was noted. */
    public static Optional<Trigger> read(Value value) {
        return value.attempt(() -> {
            if (!value.json().isObject()) {
                value.problem("must be a trigger such as {event: ticket_updated} or {cron: \"0 9 * * 1-5\"}");
                return null;
            }
            Fields fields = value.fields();
            if (fields.has("kind") && !fields.has("cron") && !fields.has("event")) {
                return readOptions(fields, readFlow(fields, readKind(fields)));
            }
            if (fields.has("cron") == fields.has("event")) {
                value.problem(
                        fields.has("cron")
                                ? "has both 'cron' and 'event'; make them two triggers, each starting with a dash"
                                : "needs 'event' or 'cron'");
                readOptions(fields, readEvent(fields));
                readCron(fields);
                return null;
            }
            fields.get(fields.has("cron") ? "cron" : "event").required();
            return readOptions(fields, fields.has("cron") ? readCron(fields) : readEvent(fields));
        });
    }

    // Where the first key is wrong, the other keys are still checked, on a stand-in that is then dropped.
    private static CronTrigger readCron(Fields fields) {
        ZoneId zone = fields.get("zone").parsed(Zones::parse).orElse(ZoneId.of("UTC"));
        CronTrigger trigger = fields.get("cron")
                .parsed(text -> Trigger.cron(text, zone))
                .orElseGet(() -> Trigger.cron("* * * * *", zone));
        trigger = fields.get("missed")
                .choice(CronTrigger.Missed.class)
                .map(trigger::withMissed)
                .orElse(trigger);
        return fields.get("overlap")
                .choice(CronTrigger.Overlap.class)
                .map(trigger::withOverlap)
                .orElse(trigger);
    }

    private static EventTrigger readEvent(Fields fields) {
        EventTrigger trigger = fields.get("event").parsed(Trigger::event).orElseGet(() -> Trigger.event("unknown"));
        return readFlow(fields, trigger);
    }

    private static EventTrigger readKind(Fields fields) {
        Value with = fields.get("with");
        JsonNode settings = with.isPresent() ? with.json() : Json.object();
        if (!settings.isObject()) {
            with.problem("must be the kind's settings, such as {view: q_tickets}");
        }
        EventTrigger trigger = fields.get("kind")
                .required()
                .parsed(kind -> Trigger.of(kind, settings.isObject() ? settings : Json.object()))
                .orElseGet(() -> Trigger.of("unknown", Json.object()));
        return fields.get("every").applyTo(trigger, Value::duration, EventTrigger::withEvery);
    }

    private static EventTrigger readFlow(Fields fields, EventTrigger plain) {
        EventTrigger trigger = fields.get("subject").applyTo(plain, Value::text, EventTrigger::withSubject);
        trigger = fields.get("where").applyTo(trigger, TriggerCodec::readCondition, EventTrigger::withCondition);
        trigger = fields.get("cooldown").applyTo(trigger, Value::duration, EventTrigger::withCooldown);
        trigger = trigger.withCooldownPerTrigger(
                fields.get("cooldown_per").choice(CooldownPer.class).orElse(CooldownPer.SUBJECT)
                        == CooldownPer.TRIGGER);
        trigger = fields.get("debounce").applyTo(trigger, Value::duration, EventTrigger::withDebounce);
        return fields.get("max_wait").applyTo(trigger, Value::duration, EventTrigger::withMaxWait);
    }

    private static Trigger readOptions(Fields fields, Trigger plain) {
        Trigger trigger = fields.get("name").applyTo(plain, Value::text, Trigger::withName);
        trigger = fields.get("enabled").applyTo(trigger, Value::bool, Trigger::withEnabled);
        return fields.get("expect_every").applyTo(trigger, Value::duration, Trigger::withExpectEvery);
    }

    /** A condition, with each of its problems noted at its own line; empty if it is absent or has any. */
    public static Optional<Condition> readCondition(Value value) {
        return value.isPresent()
                ? value.attempt(() -> ConditionReader.read(value)).map(valid -> Condition.of(value.json()))
                : Optional.empty();
    }

    /** The list that {@link #readAll} reads back. */
    public static ArrayNode writeAll(List<? extends Trigger> triggers) {
        ArrayNode json = Json.array();
        triggers.forEach(trigger -> json.add(write(trigger)));
        return json;
    }

    /** The object that {@link #read} reads back, which is valid YAML too. What is switched off is left out. */
    public static ObjectNode write(Trigger trigger) {
        ObjectNode json = trigger instanceof CronTrigger cron ? writeCron(cron) : writeEvent((EventTrigger) trigger);
        trigger.name().ifPresent(name -> json.put("name", name));
        trigger.expectEvery().ifPresent(interval -> json.put("expect_every", Durations.format(interval)));
        return trigger.enabled() ? json : json.put("enabled", false);
    }

    private static ObjectNode writeCron(CronTrigger trigger) {
        return Json.object()
                .put("cron", trigger.expression())
                .put("zone", trigger.zone().getId())
                .put("missed", Text.name(trigger.missed()))
                .put("overlap", Text.name(trigger.overlap()));
    }

    private static ObjectNode writeEvent(EventTrigger trigger) {
        ObjectNode json = Json.object();
        trigger.feed()
                .ifPresentOrElse(
                        feed -> json.put("kind", feed.kind())
                                .put("every", Durations.format(feed.every()))
                                .set("with", feed.settings()),
                        () -> json.put("event", trigger.type()));
        trigger.subjectPath().ifPresent(path -> json.put("subject", path));
        if (!trigger.condition().equals(Condition.always())) {
            json.set("where", trigger.condition().toJson());
        }
        if (!trigger.cooldown().isZero()) {
            json.put("cooldown", Durations.format(trigger.cooldown()));
        }
        if (trigger.cooldownPerTrigger()) {
            json.put("cooldown_per", Text.name(CooldownPer.TRIGGER));
        }
        if (!trigger.debounce().isZero()) {
            json.put("debounce", Durations.format(trigger.debounce()));
        }
        return json.put("max_wait", Durations.format(trigger.maxWait()));
    }
}
