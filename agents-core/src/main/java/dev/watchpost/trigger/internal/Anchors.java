package dev.watchpost.trigger.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
                of(clause).forEach(anchor -> uses.merge(anchor, 1, Integer::sum));
            }
        }
    }

    /** The clause whose anchors the fewest conditions share; empty if no clause has any. */
    Optional<Clause> rarestOf(List<Clause> condition) {
        return condition.stream()
                .filter(clause -> !of(clause).isEmpty())
                .min(Comparator.comparingLong(
                        clause -> of(clause).stream().mapToLong(this::cost).sum()));
    }

    /** Anchors of which every payload that meets the clause meets at least one; none if there are no such. */
    static List<Anchor> of(Clause clause) {
        return anchorsOf(clause.path(), clause.check());
    }

    /** Whether the index finds just the values that pass the check, and no others. */
    static boolean isExact(Check check) {
        return check instanceof Check.OneOf || check instanceof Check.Prefix;
    }

    private long cost(Anchor anchor) {
        return (long) uses.getOrDefault(anchor, 0) * (isExact(anchor.check()) ? 1 : BROAD);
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
