package dev.watchpost.trigger.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.trigger.Condition;
import dev.watchpost.trigger.EventTrigger;
import dev.watchpost.trigger.Trigger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TriggerIndexTest {
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final List<Object> SCALARS =
            List.of("", "x", "xy", "xyz", "y", "1", 0, 1, 1.0, 2L, 2.5, -0.0, 3, true, false);

    @Property(tries = 300, seed = "20260101")
    void agreesWithThePlainReference(@ForAll long seed) {
        Random random = new Random(seed);
        List<ObjectNode> conditions = Stream.generate(() -> condition(random))
                .limit(random.nextInt(40))
                .toList();
        List<EventTrigger> triggers = conditions.stream()
                .map(condition -> Trigger.event(pick(random, List.of("one", "one", "other")))
                        .withCondition(Condition.of(condition)))
                .toList();
        List<Integer> positions = IntStream.range(0, triggers.size()).boxed().toList();
        TriggerIndex<Integer> index = TriggerIndex.of(positions, triggers::get);

        for (int i = 0; i < 20; i++) {
            JsonNode payload = object(random, 2);
            List<Integer> expected = positions.stream()
                    .filter(at ->
                            triggers.get(at).type().equals("one") && PlainMatcher.matches(conditions.get(at), payload))
                    .toList();
            assertThat(index.match("one", payload))
                    .as("%s against %s", payload, conditions)
                    .isEqualTo(expected);
        }
    }

    /** Two letters, so that prefixes nest, sort between each other, and equal the texts that other conditions name. */
    @Property(tries = 200, seed = "20260102")
    void findsEveryPrefixOfAText(@ForAll long seed) {
        Random random = new Random(seed);
        Supplier<String> text = () -> Integer.toBinaryString(random.nextInt(2, 4 << random.nextInt(5)))
                .substring(1);
        List<JsonNode> conditions = Stream.generate(() -> switch (random.nextInt(4)) {
                    case 0 -> text.get();
                    case 1 -> List.of(text.get(), Map.of("prefix", text.get()));
                    default -> Map.of("prefix", text.get());
                })
                .limit(random.nextInt(30))
                .map(check -> Json.tree(Map.of("a", check)))
                .toList();
        TriggerIndex<JsonNode> index =
                TriggerIndex.of(conditions, condition -> Trigger.event("e").withCondition(Condition.of(condition)));

        for (int i = 0; i < 20; i++) {
            JsonNode payload = Json.tree(Map.of("a", i % 4 == 0 ? List.of(text.get(), text.get()) : text.get()));
            assertThat(index.match("e", payload))
                    .as("%s", payload)
                    .isEqualTo(conditions.stream()
                            .filter(condition -> PlainMatcher.matches(condition, payload))
                            .toList());
        }
    }

    @Test
    void readsThePayloadNoMoreOftenForRepeatedValues() {
        assertThat(reads("%d", 20, 1000)).isEqualTo(reads("%d", 20, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"%d", "{\"prefix\": \"%d:\"}", "{\"gte\": %1$d, \"lte\": %1$d.5}"})
    void readsThePayloadNoMoreOftenForMoreTriggers(String check) {
        assertThat(reads(check, 2000, 1)).isEqualTo(reads(check, 20, 1));
    }

    private static int reads(String check, int count, int repeats) {
        TriggerIndex<Integer> index = TriggerIndex.of(
                IntStream.range(0, count).boxed().toList(),
                i -> Trigger.event("e")
                        .withCondition(Condition.of(
                                Json.parse("{\"status\": \"open\", \"id\": " + check.formatted(i) + "}"))));
        AtomicInteger reads = new AtomicInteger();
        ObjectNode payload = new ObjectNode(JsonNodeFactory.instance, new LinkedHashMap<>() {
            @Override
            public JsonNode get(Object name) {
                reads.incrementAndGet();
                return super.get(name);
            }
        });
        ArrayNode ids = payload.put("status", "open").putArray("id");
        for (int i = 0; i < repeats; i++) {
            ids.add(7).add("7:seven");
        }
        assertThat(index.match("e", payload)).containsExactly(7);
        return reads.get();
    }

    @Test
    void matchesDisabledTriggersOfTheEventsTypeToo() {
        EventTrigger off = Trigger.event("e").withEnabled(false);
        EventTrigger picky = Trigger.event("e").withCondition(Condition.of(Map.of("a", 1)));
        TriggerIndex<EventTrigger> index = TriggerIndex.of(List.of(picky, Trigger.event("f"), off), trigger -> trigger);
        assertThat(index.match("e", Json.object())).containsExactly(off);
        assertThat(index.match("g", Json.object())).isEmpty();
    }

    private static ObjectNode condition(Random random) {
        ObjectNode condition = Json.object();
        for (int i = random.nextInt(4); i > 0; i--) {
            String path = pick(random, NAMES) + (random.nextInt(3) == 0 ? "." + pick(random, NAMES) : "");
            condition.set(path, Json.tree(check(random, 2)));
        }
        return condition;
    }

    private static Object check(Random random, int depth) {
        int low = random.nextInt(3);
        return switch (random.nextInt(depth == 0 ? 6 : 9)) {
            case 0, 1 -> pick(random, SCALARS);
            case 2 -> Map.of("exists", random.nextBoolean());
            case 3 -> Map.of("prefix", pick(random, List.of("x", "xy", "y", "1")));
            case 4 -> Map.of(pick(random, List.of("gt", "gte", "lt", "lte")), low);
            case 5 ->
                Map.of(
                        pick(random, List.of("gt", "gte")),
                        low,
                        pick(random, List.of("lt", "lte")),
                        low + 1 + random.nextInt(2));
            case 6 -> Map.of("not", check(random, depth - 1));
            case 7 -> Map.of("not", check(random, depth - 1), "exists", true, "lt", 3);
            default -> List.of(check(random, depth - 1), check(random, depth - 1));
        };
    }

    private static JsonNode object(Random random, int depth) {
        ObjectNode object = Json.object();
        NAMES.stream().filter(name -> random.nextInt(4) > 0).forEach(name -> object.set(name, value(random, depth)));
        return object;
    }

    private static JsonNode value(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 7)) {
            case 0, 1, 2 -> Json.tree(pick(random, SCALARS));
            case 3 -> NullNode.getInstance();
            case 4 ->
                Json.array()
                        .addAll(Stream.generate(() -> value(random, depth - 1))
                                .limit(random.nextInt(4))
                                .toList());
            default -> object(random, depth - 1);
        };
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
