package dev.watchpost.it.crash;

import dev.watchpost.run.RunReason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** What the nodes have said of their runs, and what must never be among it. */
final class Reports {
    private record Report(long node, String what, long millis) {}

    private final Map<String, List<Report>> byRun = new HashMap<>();

    synchronized void add(long node, String what, String run, long millis) {
        byRun.computeIfAbsent(run, unused -> new ArrayList<>()).add(new Report(node, what, millis));
    }

    /** The runs of which this node was the last to speak, without finishing them. */
    synchronized Set<String> inHand(long node) {
        Set<String> runs = new HashSet<>();
        byRun.forEach((run, reports) -> {
            Report last = reports.get(reports.size() - 1);
            if (last.node() == node
                    && (last.what().equals("started") || last.what().equals("step"))) {
                runs.add(run);
            }
        });
        return runs;
    }

    synchronized long takeovers() {
        return byRun.values().stream()
                .mapToLong(reports -> Math.max(0, count(reports, "started") - 1))
                .sum();
    }

    synchronized long failures(RunReason reason) {
        return runsWhere(reports -> count(reports, reason.name()) > 0).size();
    }

    synchronized List<String> finishedTwice() {
        return runsWhere(reports -> count(reports, "finished") > 1);
    }

    /** Notes that other nodes have taken these runs from a frozen one, which is about to be thawed. */
    synchronized void replaced(long node, Set<String> runs) {
        runs.forEach(run -> add(node, "replaced", run, System.currentTimeMillis()));
    }

    /** The runs for which a thawed node stored a step that it finished after it had been replaced. */
    synchronized List<String> writtenByReplacedWorkers() {
        return runsWhere(reports -> {
            Map<Long, Long> replacedAt = new HashMap<>();
            for (Report report : reports) {
                if (report.what().equals("replaced")) {
                    replacedAt.put(report.node(), report.millis());
                } else if (report.what().equals("started")) {
                    replacedAt.remove(report.node());
                } else if (report.what().equals("step")
                        && report.millis() > replacedAt.getOrDefault(report.node(), Long.MAX_VALUE)) {
                    return true;
                }
            }
            return false;
        });
    }

    private List<String> runsWhere(Predicate<List<Report>> test) {
        return byRun.entrySet().stream()
                .filter(run -> test.test(run.getValue()))
                .map(Object::toString)
                .toList();
    }

    private static long count(List<Report> reports, String what) {
        return reports.stream().filter(report -> report.what().equals(what)).count();
    }
}
