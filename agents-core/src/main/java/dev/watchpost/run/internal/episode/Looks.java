package dev.watchpost.run.internal.episode;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.alert.internal.episode.EpisodeRow;
import dev.watchpost.alert.internal.episode.EpisodeTable;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Queues the runs that an episode needs and no trigger would start: when its {@code for} or {@code clear_for} has passed, and
 * after an event that a trigger skipped. Each is an ordinary run, and so is owed if it fails.
 *
 * <p>The wait is not itself owed work. Any scan settles that, and would have to ask for every subject's look again as a scan.
 */
public record Looks(Storage storage, InstantSource clock, Catalog catalog, RunQueue queue) {
    /** Stands where a run has its triggers' keys: a run with none counts as started by hand, and is not owed. */
    private static final String TRIGGER = "(episode)";

    private static final String SUBJECT = "subject";
    private static final String ALL = "all";
    private static final String EVENT = "event";
    private static final String AFTER_SCAN = "scan";

    private static final Duration WHILE_PAUSED = Duration.ofMinutes(15);
    private static final Duration WHILE_RUNNING = Duration.ofSeconds(10);

    static void atSubject(Tx tx, EpisodeRow episode, Instant due) {
        tx.schedule(
                Task.Kind.LOOK_AGAIN,
                episode.key.tenant(),
                String.join(" ", SUBJECT, episode.agent(), episode.id),
                due);
    }

    static void atAll(Tx tx, EpisodeRow episode, Instant due) {
        tx.schedule(Task.Kind.LOOK_AGAIN, episode.key.tenant(), String.join(" ", ALL, episode.agent(), ""), due);
    }

    /** An event that will start no run may be the end of an episode, even of one that a run at work has yet to store. */
    public static void afterSkippedEvent(Tx tx, String tenant, Target target, String subject, Instant due) {
        // In this order, since a run stores its episodes before it ends.
        if (mayOpenEpisode(tx, tenant, target, subject) || hasEpisode(tx, tenant, target, subject)) {
            tx.schedule(Task.Kind.LOOK_AGAIN, tenant, String.join(" ", EVENT, target.slug(), subject), due);
        }
    }

    static boolean isScanning(Tx tx, String tenant, String agent) {
        return hasRun(tx, tenant, agent, RunRow.SCAN_SERIES);
    }

    static void afterScan(Tx tx, String tenant, String agent, String subject, Instant now) {
        tx.schedule(
                Task.Kind.LOOK_AGAIN, tenant, String.join(" ", AFTER_SCAN, agent, subject), now.plus(WHILE_RUNNING));
    }

    /** Episodes that nobody has kept for a while would be wrong if they were taken up again. */
    public static void targetChanged(Tx tx, String tenant, String slug, Roster before, Roster after) {
        Set<String> was = before.target(slug).map(Target::followedTags).orElse(Set.of());
        Set<String> is = after.target(slug).map(Target::followedTags).orElse(Set.of());
        Stream.concat(was.stream(), is.stream())
                .filter(tag -> was.contains(tag) != is.contains(tag))
                .forEach(tag -> tx.table(EpisodeTable.class).abandon(tenant, tag));
    }

    public void handle(Task task) {
        String[] key = task.key().split(" ", 3);
        storage.change(tx -> {
            tx.complete(task);
            Roster roster = catalog.roster(tx, task.tenant());
            Optional<Target> agent = roster.target(key[1]);
            if (agent.isEmpty()) {
                // A task may outlive its agent's slug.
                tx.table(DefinitionTable.class)
                        .renamedTo(task.tenant(), key[1])
                        .ifPresent(slug -> tx.schedule(
                                task.kind(), task.tenant(), String.join(" ", key[0], slug, key[2]), clock.instant()));
            }
            agent.ifPresent(target -> {
                if (roster.isPaused(target)) {
                    later(tx, task, WHILE_PAUSED);
                } else {
                    look(tx, task, target, key[0], key[2]);
                }
            });
        });
    }

    private void look(Tx tx, Task task, Target target, String kind, String about) {
        String tenant = task.tenant();
        Instant now = clock.instant();
        EpisodeTable episodes = tx.table(EpisodeTable.class);
        switch (kind) {
            case SUBJECT ->
                episodes.findById(tenant, about)
                        .filter(episode -> episode.lookAt != null && !episode.lookAt.isAfter(now))
                        .ifPresent(episode -> enqueue(tx, tenant, target, episode.key.subject(), "its wait is over"));
            case ALL -> {
                if (target.followedTags().stream().anyMatch(tag -> episodes.anyToLookAt(tenant, tag, now))) {
                    enqueue(tx, tenant, target, null, "the wait of some subjects is over");
                }
            }
            case AFTER_SCAN -> {
                if (isScanning(tx, tenant, target.slug())) {
                    later(tx, task, WHILE_RUNNING);
                } else if (hasEpisode(tx, tenant, target, about)) {
                    enqueue(tx, tenant, target, about, "it had an event during a scan");
                }
            }
            default -> {
                boolean mayOpenOne = mayOpenEpisode(tx, tenant, target, about);
                if (hasEpisode(tx, tenant, target, about)) {
                    enqueue(tx, tenant, target, about, "it has had an event during an episode");
                } else if (mayOpenOne) {
                    later(tx, task, WHILE_RUNNING);
                }
            }
        }
    }

    private void enqueue(Tx tx, String tenant, Target target, @Nullable String subject, String why) {
        Instant now = clock.instant();
        RunSource source = subject == null ? RunSource.SCHEDULE : RunSource.EVENT;
        String series = requireNonNullElse(subject, RunRow.SCAN_SERIES);
        RunTable runs = tx.table(RunTable.class);
        Optional<RunRow> waiting = runs.lockUnstarted(tenant, target.slug(), series, source);
        if (waiting.isPresent()) {
            // Or it might start on a node whose clock is behind, and find that the wait is not over.
            waiting.get().dueAt = Timekeeper.later(waiting.get().dueAt, now);
            runs.saveInput(waiting.get());
            return;
        }
        RunRow run = RunRow.of(tenant, target, source, subject, now);
        run.series = series;
        run.triggers = List.of(TRIGGER);
        queue.enqueue(tx, run);
        TrailRow entry = TrailRow.of(now, TrailEntry.Outcome.QUEUED, "run " + run.id + " looks again, since " + why);
        tx.table(TrailTable.class)
                .add(tenant, List.of(entry.by(target.slug(), run.id).about(subject, null)));
    }

    private void later(Tx tx, Task task, Duration wait) {
        tx.schedule(task.kind(), task.tenant(), task.key(), clock.instant().plus(wait));
    }

    private static boolean mayOpenEpisode(Tx tx, String tenant, Target target, String subject) {
        return hasRun(tx, tenant, target.slug(), subject) || isScanning(tx, tenant, target.slug());
    }

    private static boolean hasRun(Tx tx, String tenant, String agent, String series) {
        return tx.table(RunTable.class).seriesHead(tenant, agent, series).isPresent();
    }

    private static boolean hasEpisode(Tx tx, String tenant, Target target, String subject) {
        return !Collections.disjoint(tx.table(EpisodeTable.class).openTags(tenant, subject), target.followedTags());
    }
}
