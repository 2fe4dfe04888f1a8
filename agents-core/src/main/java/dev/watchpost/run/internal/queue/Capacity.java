package dev.watchpost.run.internal.queue;

import dev.watchpost.agent.internal.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** The limits on concurrent runs, and whose turn it is when they leave room. */
record Capacity(ToIntFunction<String> runsPerTenant) {
    /** @param busy how many runs each agent has that count against the limits */
    boolean hasRoom(String tenant, Target target, Map<String, Integer> busy) {
        return busy.getOrDefault(target.slug(), 0) < target.concurrentRuns()
                && busy.values().stream().mapToInt(Integer::intValue).sum() < runsPerTenant.applyAsInt(tenant);
    }

    /**
     * The ids of the waiting runs for which there is room. Each place goes to the agent that has fewest, and among equals
     * to the next after the one whose turn it last was, so that one agent's backlog holds up no other.
     */
    List<String> nextInLine(RunTable runs, String tenant, Collection<Target> targets, String lastTurn) {
        Map<String, Integer> busy = new HashMap<>(runs.workingOrWoken(tenant));
        Map<String, Deque<String>> waiting = new HashMap<>();
        Comparator<Target> byTurn = Comparator.<Target, Integer>comparing(target -> busy.getOrDefault(target.slug(), 0))
                .thenComparing(target -> target.slug().compareTo(lastTurn) <= 0)
                .thenComparing(Target::slug);
        Function<Target, Deque<String>> lineOf = target -> waiting.computeIfAbsent(
                target.slug(),
                slug -> new ArrayDeque<>(
                        runs.waitingForCapacity(tenant, slug, target.concurrentRuns() - busy.getOrDefault(slug, 0))));
        List<String> chosen = new ArrayList<>();
        while (true) {
            Optional<Target> next = targets.stream()
                    .filter(target -> hasRoom(tenant, target, busy))
                    .sorted(byTurn)
                    .filter(target -> !lineOf.apply(target).isEmpty())
                    .findFirst();
            if (next.isEmpty()) {
                return chosen;
            }
            chosen.add(lineOf.apply(next.get()).remove());
            busy.merge(next.get().slug(), 1, Integer::sum);
        }
    }
}
