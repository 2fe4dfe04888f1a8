package dev.watchpost.trigger.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses what to file each condition under, so that few conditions come up for any one value. */
final class Anchors {
    /** One thing that an index can look up. An equality has a single key. */
    record Anchor(FieldPath path, Check.OnValue check) {}

    /** A range or a bare "exists" is met by many values, however few triggers share it. */
    private static final int BROAD = 8;

    private final Map<Anchor, Integer> uses = new HashMap<>();

    Anchors(List<List<Clause>> conditions) {
        for (List<Clause> condition : conditions) {
            for (Clause clause : condition) {
                anchorsOf(clause.path(), clause.check()).forEach(anchor -> uses.merge(anchor, 1, Integer::sum));
            }
        }
    }

    /** Anchors of which every payload that meets the condition meets at least one; none if there are no such. */
    List<Anchor> rarestOf(List<Clause> condition) {
        return condition.stream()
                .map(clause -> anchorsOf(clause.path(), clause.check()))
                .filter(anchors -> !anchors.isEmpty())
                .min(Comparator.comparingLong(
                        anchors -> anchors.stream().mapToLong(this::cost).sum()))
                .orElse(List.of());
    }

    private long cost(Anchor anchor) {
        boolean narrow = anchor.check() instanceof Check.OneOf || anchor.check() instanceof Check.Prefix;
        return (long) uses.getOrDefault(anchor, 0) * (narrow ? 1 : BROAD);
    }

    private static List<Anchor> anchorsOf(FieldPath path, Check check) {
        if (check instanceof Check.OneOf equal) {
            return equal.keys().stream()
                    .map(key -> new Anchor(path, new Check.OneOf(Set.of(key))))
                    .toList();
        }
        if (check instanceof Check.OnValue onValue) {
            return List.of(new Anchor(path, onValue));
        }
        if (check instanceof Check.AnyOf any) {
            List<List<Anchor>> each =
                    any.checks().stream().map(one -> anchorsOf(path, one)).toList();
            return each.contains(List.of())
                    ? List.of()
                    : each.stream().flatMap(List::stream).toList();
        }
        if (check instanceof Check.AllOf all) {
            return all.checks().stream()
                    .map(one -> anchorsOf(path, one))
                    .filter(anchors -> !anchors.isEmpty())
                    .reduce((broader, narrower) -> narrower) // The reader puts "exists" first.
                    .orElse(List.of());
        }
        return List.of();
    }
}
