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
        private final Candidate[] unanchored;
        private final PathTrie anchors;

        Listeners(List<T> group, Function<T, EventTrigger> triggerOf) {
            items = List.copyOf(group);
            List<List<Clause>> conditions = items.stream()
                    .map(item -> Document.json(triggerOf.apply(item).condition().toJson())
                            .<List<Clause>>read(ConditionReader::read))
                    .toList();
            Anchors choice = new Anchors(conditions);
            List<Candidate> alwaysTried = new ArrayList<>();
            List<PathTrie.Entry> entries = new ArrayList<>();
            for (int position = 0; position < items.size(); position++) {
                List<Clause> unproven = new ArrayList<>(conditions.get(position));
                Optional<Clause> rarest = choice.rarestOf(unproven);
                rarest.filter(clause -> Anchors.isExact(clause.check())).ifPresent(unproven::remove);
                Candidate candidate = new Candidate(position, unproven);
                rarest.map(Anchors::of)
                        .ifPresentOrElse(
                                all -> all.forEach(anchor -> entries.add(new PathTrie.Entry(anchor, candidate))),
                                () -> alwaysTried.add(candidate));
            }
            unanchored = alwaysTried.toArray(Candidate[]::new);
            anchors = new PathTrie(entries);
        }

        List<T> match(JsonNode payload) {
            Search search = new Search(payload);
            search.offerAll(unanchored);
            anchors.walk(payload, search);
            return search.matchesAmong(items);
        }
    }
}
