package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The candidates that are anchored at one path, by the values that bring them up. Immutable.
 *
 * <p>The candidates of a text or a prefix are linked to those of the longest prefix that it starts with. So one look-up
 * finds them all, and only a text that no condition names is searched for among the prefixes.
 */
final class ValueIndex {
    private static final class Bucket {
        final Object key;
        final Candidate[] candidates;
        final @Nullable Bucket wider;

        Bucket(Object key, List<Candidate> candidates, @Nullable Bucket wider) {
            this.key = key;
            this.candidates = candidates.toArray(Candidate[]::new);
            this.wider = wider;
        }
    }

    private final Map<Object, Bucket> byKey = new HashMap<>();
    private final String[] sortedPrefixes;
    private final Bucket[] byPrefix;
    private final RangeTree byRange = new RangeTree();
    private final Candidate[] byExistence;

    ValueIndex(List<PathTrie.Entry> entries) {
        Map<Object, List<Candidate>> keys = new HashMap<>();
        SortedMap<String, List<Candidate>> prefixes = new TreeMap<>();
        List<Candidate> existing = new ArrayList<>();
        for (PathTrie.Entry entry : entries) {
            Check.OnValue check = entry.anchor().check();
            if (check instanceof Check.OneOf equal) {
                equal.keys()
                        .forEach(key -> keys.computeIfAbsent(key, unused -> new ArrayList<>())
                                .add(entry.candidate()));
            } else if (check instanceof Check.Prefix prefix) {
                prefixes.computeIfAbsent(prefix.start(), unused -> new ArrayList<>())
                        .add(entry.candidate());
            } else if (check instanceof Check.Range range) {
                byRange.add(range, entry.candidate());
            } else {
                existing.add(entry.candidate());
            }
        }
        byRange.seal();
        byExistence = existing.toArray(Candidate[]::new);
        sortedPrefixes = prefixes.keySet().toArray(String[]::new);
        byPrefix = new Bucket[sortedPrefixes.length];
        int next = 0;
        for (Map.Entry<String, List<Candidate>> prefix : prefixes.entrySet()) {
            byPrefix[next] = new Bucket(prefix.getKey(), prefix.getValue(), longestPrefix(prefix.getKey(), next - 1));
            next++;
        }
        keys.forEach((key, candidates) ->
                byKey.put(key, new Bucket(key, candidates, key instanceof String text ? longestPrefix(text) : null)));
    }

    /** Offers every candidate whose anchor the value, which is no array, may meet. */
    void lookUp(JsonNode value, Search search) {
        search.offerAll(byExistence);
        Bucket bucket;
        String text = value.textValue();
        if (text != null) {
            Bucket equal = byKey.get(text);
            bucket = equal != null ? equal : longestPrefix(text);
        } else {
            bucket = byKey.get(Scalars.key(value));
            byRange.lookUp(value, search);
        }
        for (; bucket != null; bucket = bucket.wider) {
            search.offerAll(bucket.candidates);
        }
    }

    private @Nullable Bucket longestPrefix(String text) {
        int place = Arrays.binarySearch(sortedPrefixes, text);
        return longestPrefix(text, place >= 0 ? place : -place - 2);
    }

    /** Whatever sorts between a text and a prefix of it has that prefix too, so the one before it leads to them all. */
    private @Nullable Bucket longestPrefix(String text, int before) {
        Bucket bucket = before < 0 ? null : byPrefix[before];
        while (bucket != null && !text.startsWith((String) bucket.key)) {
            bucket = bucket.wider;
        }
        return bucket;
    }
}
