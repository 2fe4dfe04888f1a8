package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.document.Document;
import dev.watchpost.trigger.EventTrigger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds the triggers that an event matches without trying them all. Immutable and thread-safe.
 *
 * <p>Design: each condition is filed under one of its clauses, its <em>anchor</em>: the one that the fewest other
 * triggers share. The anchors of an event type form a trie of the paths in use. One walk of the payload along that trie
 * looks up each value it meets, and only the triggers found so are tried on their other clauses. The cost follows the payload and the
 * number of near matches, not the number of triggers. A condition that only says what must <em>not</em> be there has no
 * anchor and is always tried, but then it nearly always matches too.
 *
 * @param <T> a trigger together with whatever it belongs to
 */
public final class TriggerIndex<T> {
    private final Map<String, Listeners<T>> byType;

    private TriggerIndex(Map<String, Listeners<T>> byType) {
        this.byType = byType;
    }

    /** Indexes the items by their triggers, enabled or not: why a match does not fire is for the caller to record. */
    public static <T> TriggerIndex<T> of(List<T> items, Function<T, EventTrigger> triggerOf) {
        Map<String, Listeners<T>> byType = new HashMap<>();
        items.stream()
                .collect(Collectors.groupingBy(item -> triggerOf.apply(item).type()))
                .forEach((type, group) -> byType.put(type, new Listeners<>(group, triggerOf)));
        return new TriggerIndex<>(byType);
    }

    /** The items whose trigger has this type and whose condition the payload meets, in the order given. */
    public List<T> match(String type, JsonNode payload) {
        Listeners<T> listeners = byType.get(type);
        return listeners == null ? List.of() : listeners.match(payload);
    }

    /** The triggers of one event type, known by their positions. */
    private static final class Listeners<T> {
        private final List<T> items;
        /** What remains to be tried of each condition, once the index has found it. */
        private final List<List<Clause>> unproven = new ArrayList<>();

        private final Positions unanchored = new Positions();
        private final PathTrie anchors = new PathTrie();

        Listeners(List<T> group, Function<T, EventTrigger> triggerOf) {
            items = List.copyOf(group);
            List<List<Clause>> conditions = items.stream()
                    .map(item -> Document.json(triggerOf.apply(item).condition().toJson())
                            .<List<Clause>>read(ConditionReader::read))
                    .toList();
            Anchors choice = new Anchors(conditions);
            for (int position = 0; position < items.size(); position++) {
                List<Clause> clauses = new ArrayList<>(conditions.get(position));
                Optional<Clause> rarest = choice.rarestOf(clauses);
                if (rarest.isEmpty()) {
                    unanchored.add(position);
                }
                for (Anchors.Anchor anchor : rarest.map(Anchors::of).orElse(List.of())) {
                    anchors.file(anchor.path(), anchor.check(), position);
                }
                rarest.filter(clause -> Anchors.isExact(clause.check())).ifPresent(clauses::remove);
                unproven.add(clauses);
            }
            anchors.seal();
        }

        List<T> match(JsonNode payload) {
            Positions candidates = new Positions();
            candidates.addAll(unanchored);
            anchors.collect(payload, candidates);
            candidates.sortDistinct();
            List<T> matches = new ArrayList<>();
            for (int i = 0; i < candidates.size(); i++) {
                int position = candidates.get(i);
                if (Clause.allHold(unproven.get(position), payload)) {
                    matches.add(items.get(position));
                }
            }
            return matches;
        }
    }
}
