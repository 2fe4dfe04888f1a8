package dev.watchpost.it.crash;

import java.util.ArrayList;
import java.util.Comparator;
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
            if (last.node() == node && !last.what().equals("finished")) {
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

    synchronized List<String> finishedTwice() {
        return runsWhere(reports -> count(reports, "finished") > 1);
    }

    /**
     * The runs for which a node stored a step after another node had taken over. A step's time is taken before its
     * commit and a start's after, so a node that is slow to report cannot look guilty; and the taker's own first step
     * shows that its start was not itself reported late.
     */
    synchronized List<String> writtenByReplacedWorkers() {
        return runsWhere(reports -> reports.stream()
                .filter(report -> report.what().equals("step"))
                .anyMatch(step -> {
                    Report latestStart = reports.stream()
                            .filter(start -> start.what().equals("started") && start.millis() < step.millis())
                            .max(Comparator.comparingLong(Report::millis))
                            .orElse(step);
                    return latestStart.node() != step.node()
                            && reports.stream()
                                    .noneMatch(own -> own.node() == step.node()
                                            && own.what().equals("started")
                                            && own.millis() >= latestStart.millis())
                            && reports.stream()
                                    .anyMatch(later -> later.node() == latestStart.node()
                                            && !later.what().equals("started"));
                }));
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
