package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.internal.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the values at a path must be like. Equal meanings print alike, and a trigger's key is made from that text, so a
 * change to any {@code toString} here detaches stored cooldowns and alarms from their triggers.
 */
public sealed interface Check {
    /** Whether the values that the path leads to pass. */
    boolean holds(FieldPath path, JsonNode payload);

    /** A check that holds when any one value passes it. These are what an index can look up. */
    sealed interface OnValue extends Check, Predicate<JsonNode> {
        @Override
        default boolean holds(FieldPath path, JsonNode payload) {
            return path.anyMatch(payload, this);
        }
    }

    /** Equal to one of the {@linkplain Scalars#key keys}. */
    record OneOf(Set<Object> keys) implements OnValue {
        @Override
        public boolean test(JsonNode value) {
            if (value instanceof TextNode text) {
                // Apart from the rest, so that the compiler knows whose hashCode and equals these are.
                return keys.contains(text.textValue());
            }
            Object key = Scalars.key(value);
            return key != null && keys.contains(key);
        }

        @Override
        public String toString() {
            return keys.stream().map(Json::write).sorted().collect(Collectors.joining(" or "));
        }
    }

    /** Text that starts so. */
    record Prefix(String start) implements OnValue {
        @Override
        public boolean test(JsonNode value) {
            return value.isTextual() && value.textValue().startsWith(start);
        }

        @Override
        public String toString() {
            return "text that starts with " + Json.write(start);
        }
    }

    /** One end of a range. */
    record Bound(BigDecimal number, boolean inclusive) {}

    /** A number within the bounds, of which one may be missing. */
    record Range(@Nullable Bound low, @Nullable Bound high) implements OnValue {
        @Override
        public boolean test(JsonNode value) {
            BigDecimal number = Scalars.number(value);
            return number != null
                    && (low == null || number.compareTo(low.number()) >= (low.inclusive() ? 0 : 1))
                    && (high == null || high.number().compareTo(number) >= (high.inclusive() ? 0 : 1));
        }

        @Override
        public String toString() {
            return "a number"
                    + (low == null ? "" : (low.inclusive() ? " >= " : " > ") + Scalars.key(low.number()))
                    + (low == null || high == null ? "" : " and")
                    + (high == null ? "" : (high.inclusive() ? " <= " : " < ") + Scalars.key(high.number()));
        }
    }

    /** Anything but null. */
    record Exists() implements OnValue {
        @Override
        public boolean test(JsonNode value) {
            return !value.isNull();
        }

        @Override
        public String toString() {
            return "a value";
        }
    }

    /** The opposite, so it holds for a missing field too. */
    record Not(Check opposite) implements Check {
        @Override
        public boolean holds(FieldPath path, JsonNode payload) {
            return !opposite.holds(path, payload);
        }

        @Override
        public String toString() {
            return opposite instanceof Exists ? "no value" : "anything but (" + opposite + ")";
        }
    }

    /** At least one of the checks. */
    record AnyOf(List<Check> checks) implements Check {
        @Override
        public boolean holds(FieldPath path, JsonNode payload) {
            return checks.stream().anyMatch(check -> check.holds(path, payload));
        }

        @Override
        public String toString() {
            return checks.stream().map(Check::toString).sorted().collect(Collectors.joining(" or "));
        }
    }

    /** Every one of the checks. */
    record AllOf(List<Check> checks) implements Check {
        @Override
        public boolean holds(FieldPath path, JsonNode payload) {
            return checks.stream().allMatch(check -> check.holds(path, payload));
        }

        @Override
        public String toString() {
            return checks.stream().map(Check::toString).sorted().collect(Collectors.joining(" and ", "(", ")"));
        }
    }
}
