package dev.watchpost.web.console.internal.agents;

import dev.watchpost.TenantScope;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Run;
import dev.watchpost.run.Step;
import dev.watchpost.store.Query;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.web.console.internal.http.JsonView;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has lately happened to one agent, merged from the lists that each hold a part of it. */
record ActivityFeed(TenantScope scope, String agent) {
    private static final int OF_EACH_KIND = 40;
    private static final Set<TrailEntry.Outcome> FIRINGS =
            EnumSet.range(TrailEntry.Outcome.SWITCHED_OFF, TrailEntry.Outcome.DEBOUNCED);

    enum Kind {
        TRIGGER,
        MEMORY,
        ALERT,
        ARTIFACT,
        DECISION,
        RUN,
        CHANGE
    }

    private record Item(Instant time, Kind kind, @Nullable Enum<?> state, String text, Optional<String> runId) {
        JsonView view() {
            return JsonView.of("time", time)
                    .with("kind", kind)
                    .with("state", state)
                    .with("text", text)
                    .with("runId", runId);
        }
    }

    List<JsonView> newestFirst() {
        Query latest = Query.all().agent(agent).limit(OF_EACH_KIND);
        List<Run> runs = scope.runs().list(latest).items();
        return Stream.of(
                        runs.stream().map(ActivityFeed::item),
                        scope.artifacts().list(latest).items().stream()
                                .map(artifact -> new Item(
                                        artifact.createdAt(),
                                        Kind.ARTIFACT,
                                        artifact.state(),
                                        artifact.kind().replace('_', ' '),
                                        Optional.of(artifact.runId()))),
                        scope.approvals().list(latest).items().stream().map(ActivityFeed::item),
                        runs.stream().filter(run -> run.modelCalls() > 0).flatMap(this::memoryChanges),
                        scope.alerts().list(latest).items().stream()
                                .map(alert -> new Item(
                                        alert.createdAt(),
                                        Kind.ALERT,
                                        alert.state(),
                                        alert.notification().title(),
                                        alert.runId())),
                        scope.explainAgent(agent).stream()
                                .filter(entry -> FIRINGS.contains(entry.outcome()))
                                .map(entry -> new Item(
                                        entry.time(), Kind.TRIGGER, entry.outcome(), entry.detail(), entry.runId())),
                        scope.operations().audit(latest).items().stream()
                                .map(entry -> new Item(
                                        entry.time(),
                                        Kind.CHANGE,
                                        null,
                                        entry.author() + " " + entry.action() + " " + entry.target(),
                                        Optional.empty())))
                .flatMap(Function.identity())
                .sorted(Comparator.comparing(Item::time)
                        .thenComparing(Item::kind)
                        .reversed())
                .map(Item::view)
                .toList();
    }

    private static Item item(Run run) {
        String text = run.subject().map(subject -> "About " + subject).orElse("Scan")
                + (run.detail().isEmpty() ? "" : ": " + run.detail());
        return new Item(
                run.finishedAt().orElseGet(run::createdAt), Kind.RUN, run.status(), text, Optional.of(run.id()));
    }

    private static Item item(Approval approval) {
        String text = approval.title()
                + approval.decidedBy().map(person -> ", by " + person).orElse("");
        return new Item(
                approval.decidedAt().orElseGet(approval::createdAt),
                Kind.DECISION,
                approval.state(),
                text,
                Optional.of(approval.runId()));
    }

    /** A memory tool that names a path has changed it, unless it was only looking. */
    private Stream<Item> memoryChanges(Run run) {
        return scope.runs().steps(run.id()).stream()
                .filter(step -> step.kind() == Step.Kind.TOOL
                        && !step.error()
                        && step.name().startsWith("memory_"))
                .filter(step -> !Set.of("view", "search", "list").contains(verb(step)))
                .map(step -> new Item(
                        step.finishedAt(),
                        Kind.MEMORY,
                        null,
                        verb(step).replace('_', ' ') + " "
                                + step.input().path("path").asText(),
                        Optional.of(run.id())));
    }

    private static String verb(Step step) {
        return step.input().path("command").asText(step.name().substring("memory_".length()));
    }
}
