package dev.watchpost.it.simulation;

import dev.watchpost.alert.Alert;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.Step;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What happened, for whoever must understand a failure. The oracle never reads it, and lines are worded only if asked for. */
final class History {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("EEE HH:mm:ss").withZone(ZoneOffset.UTC);
    private static final int WIDTH = 260;

    private record Line(Instant at, Supplier<String> text) {}

    private final InstantSource clock;
    private final List<Line> lines = new ArrayList<>();
    private final Map<String, Integer> runNumbers = new HashMap<>();

    History(InstantSource clock) {
        this.clock = clock;
    }

    static String time(Instant at) {
        return TIME.format(at);
    }

    void add(Supplier<String> text) {
        add(clock.instant(), text);
    }

    void add(Instant at, Supplier<String> text) {
        lines.add(new Line(at, text));
    }

    RunListener of(String node) {
        return new RunListener() {
            @Override
            public void runStarted(Run run) {
                add(() -> node + " takes " + name(run)
                        + run.retryOf().map(id -> ", after " + name(id)).orElse(""));
            }

            @Override
            public void stepFinished(Run run, Step step) {
                add(() -> "    " + name(run.id()) + " " + step.kind() + " " + step.name() + " "
                        + (step.kind() == Step.Kind.TOOL ? step.input() + " -> " : "")
                        + (step.kind() == Step.Kind.PROMPT ? "" : step.output()));
            }

            @Override
            public void runFinished(Run run) {
                add(() -> node + " ends " + name(run) + ": " + run.status() + " "
                        + run.reason().orElse(null) + " " + run.detail());
            }

            @Override
            public void alertSettled(Alert alert) {
                add(() -> "message to " + alert.notification().channel() + " is " + alert.state() + ": "
                        + alert.notification().title() + " "
                        + alert.notification().body());
            }
        };
    }

    private String name(Run run) {
        return name(run.id()) + " of " + run.agent()
                + run.subject().map(subject -> " on " + subject).orElse("");
    }

    /** Ids are random, so runs are numbered to make two histories of one seed read alike. */
    private String name(String runId) {
        return "run " + runNumbers.computeIfAbsent(runId, id -> runNumbers.size() + 1);
    }

    @Override
    public String toString() {
        return lines.stream()
                .sorted(Comparator.comparing(Line::at))
                .map(line -> time(line.at()) + "  " + line.text().get().replace('\n', ' '))
                .map(line -> line.length() > WIDTH ? line.substring(0, WIDTH) + "…" : line)
                .collect(Collectors.joining("\n"));
    }
}
