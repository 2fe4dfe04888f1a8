package dev.watchpost.run.internal.episode;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.Rearm;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.agent.internal.FollowedQueries;
import dev.watchpost.alert.internal.episode.EpisodeRow;
import dev.watchpost.alert.internal.episode.EpisodeTable;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.silence.SilenceRow;
import dev.watchpost.alert.internal.silence.SilenceTable;
import dev.watchpost.internal.Batches;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.run.internal.alerting.AlertFilter;
import dev.watchpost.run.internal.episode.Transitions.Change;
import dev.watchpost.run.internal.episode.Transitions.Effect;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the episodes of one scan's queries. A row that is returned counts at once; a subject that is not counts only when
 * every query has finished. A query with neither {@code rearm} nor {@code for} costs nothing here, and a run as of another
 * time changes nothing.
 */
public final class Sightings {
    /** Each subject takes a lock until the commit. */
    private static final int PER_COMMIT = 100;

    /**
     * What came of a batch of rows.
     *
     * @param rearmed the subjects that had the tag until now
     * @param pending those that may not be alerted on yet
     * @param episodes what sets each subject's episode apart from its last, so that a verdict does not outlive one
     */
    public record Batch(Set<String> rearmed, Set<String> pending, Map<String, String> episodes) {}

    private record Step(EpisodeRow episode, @Nullable Instant lookedAtBefore, List<Change> changes) {
        boolean has(Effect effect) {
            return changes.stream().anyMatch(change -> change.effect() == effect);
        }

        boolean changesAnything() {
            return changes.stream().anyMatch(change -> change.effect() != Effect.NONE);
        }
    }

    /** Reads what it needs to know of some subjects, and gives what then moves each one's row on. */
    @FunctionalInterface
    private interface Rule {
        Function<EpisodeRow, List<Change>> about(Tx tx, List<String> subjects);
    }

    private final AlertFilter filter;
    private final RunSession session;
    private final RunRow run;
    private final Instant began;
    private final Map<String, Set<String>> returned = new HashMap<>();
    private final Set<Instant> scansAskedFor = new HashSet<>();

    /** Make it before the first query runs. */
    public Sightings(AlertFilter filter) {
        this.filter = filter;
        this.session = filter.session();
        this.run = session.run();
        this.began = session.now();
    }

    /** Takes note of rows that the query has returned. */
    public Batch matched(WatchQuery query, Collection<String> subjects, Set<String> tagged) {
        Batch batch = new Batch(new HashSet<>(), new HashSet<>(), new HashMap<>());
        boolean followed = FollowedQueries.includes(query);
        if (run.asOf != null || FollowedQueries.isOnceOnly(query)) {
            return batch;
        }
        returned.computeIfAbsent(query.tag(), unused -> new HashSet<>()).addAll(subjects);
        List<String> concerned = subjects.stream()
                .filter(subject -> !subject.isEmpty() && (followed || tagged.contains(subject)))
                .toList();
        for (Step step : advance(query, concerned, whenMatched(query, tagged))) {
            EpisodeRow episode = step.episode();
            String subject = episode.key.subject();
            if (step.has(Effect.REARM) || step.has(Effect.CLEAR)) {
                batch.rearmed().add(subject);
            }
            if (followed && !episode.firing) {
                batch.pending().add(subject);
            }
            if (query.rearm().when() == Rearm.When.WHEN_CLEAR) {
                batch.episodes().put(subject, " episode " + episode.number);
            }
        }
        return batch;
    }

    private Rule whenMatched(WatchQuery query, Set<String> tagged) {
        Transitions rules = new Transitions(query, began);
        String tag = filter.storedTag(query.tag());
        return (tx, subjects) -> {
            EpisodeTable table = tx.table(EpisodeTable.class);
            List<String> withTag = subjects.stream().filter(tagged::contains).toList();
            Instant firstScan =
                    withTag.isEmpty() ? null : table.firstScan(run.tenant, tag).orElse(null);
            Map<String, List<AlertRow>> alerts = (withTag.isEmpty()
                            ? List.<AlertRow>of()
                            : table.liveAlerts(run.tenant, tag, withTag))
                    .stream()
                            .collect(Collectors.groupingBy(
                                    alert -> alert.notification().subject().orElseThrow()));
            return episode -> {
                String subject = episode.key.subject();
                if (rules.isOvertaken(episode) && (!episode.isOpen() || episode.leftAt != null)) {
                    return List.of(undecided(episode));
                }
                Change ofTag = tagged.contains(subject)
                        ? rules.ofTag(episode, alerts.getOrDefault(subject, List.of()), firstScan)
                        : Change.NONE;
                if (!FollowedQueries.includes(query)) {
                    return List.of(ofTag);
                }
                Change ofMatch = rules.matched(episode, tagged.contains(subject) && ofTag.effect() != Effect.CLEAR);
                // Saved even so, or a scan that is at work on older data would take the subject for gone.
                return List.of(ofTag, run.subject != null && ofMatch.effect() == Effect.NONE ? Change.SILENT : ofMatch);
            };
        };
    }

    /**
     * Takes note of the subjects that the queries did not return. Call it only when all of them have finished.
     *
     * @param capped whether the scan has more rows than it can take
     * @param namelessParked whether a row with no subject waits for a person. It may be that of any missing subject.
     */
    public void finish(boolean capped, boolean namelessParked) {
        List<WatchQuery> followed = filter.agent().watch().stream()
                .filter(FollowedQueries::includes)
                .toList();
        if (run.asOf != null || followed.isEmpty()) {
            return;
        }
        String subject = run.subject;
        Storage storage = filter.alerting().storage();
        // A scan that read the subject's row before it left would open an episode after this run has looked for one.
        if (subject != null
                && run.parentId == null
                && storage.read(tx -> Looks.isScanning(tx, run.tenant, run.agent))) {
            session.change(tx -> Looks.afterScan(tx, run.tenant, run.agent, subject, session.now()));
        }
        for (WatchQuery query : followed) {
            Set<String> seen = returned.getOrDefault(query.tag(), Set.of());
            finish(query, seen, (capped && subject == null) || (namelessParked && seen.contains("")));
        }
    }

    private void finish(WatchQuery query, Set<String> seen, boolean unsure) {
        String tag = filter.storedTag(query.tag());
        Storage storage = filter.alerting().storage();
        List<String> covered = run.subject != null
                ? List.of(run.subject)
                : storage.read(tx -> tx.table(EpisodeTable.class).openSubjects(run.tenant, tag));
        Transitions rules = new Transitions(query, began);
        advance(
                query,
                covered.stream().filter(subject -> !seen.contains(subject)).toList(),
                (tx, subjects) -> episode -> {
                    if (!episode.isOpen()) {
                        return List.of();
                    }
                    if (rules.isOvertaken(episode)) {
                        return List.of(undecided(episode));
                    }
                    List<SilenceRow> silences = tx.table(SilenceTable.class).inForce(run.tenant, began);
                    return List.of(rules.missing(
                            episode,
                            unsure,
                            SilenceRow.covering(silences, episode.tag(), episode.key.subject())
                                    .orElse(null)));
                });
        if (run.subject == null
                && storage.read(tx -> tx.table(EpisodeTable.class).firstScan(run.tenant, tag))
                        .isEmpty()) {
            session.change(tx -> tx.table(EpisodeTable.class).noteScan(run.tenant, tag, began));
        }
    }

    /** Two runs disagree, and either may be right. A scan leaves it to the next; a subject's run may have no next. */
    private Change undecided(EpisodeRow episode) {
        if (run.subject == null) {
            return Change.NONE;
        }
        episode.lookAt = episode.changedAt;
        return Change.SILENT;
    }

    /** Most rows stay as they are, so the rule is first tried without locks, and again under them where it changes one. */
    private List<Step> advance(WatchQuery query, List<String> subjects, Rule rule) {
        String tag = filter.storedTag(query.tag());
        Map<String, Step> steps = new HashMap<>();
        for (List<String> some : Batches.of(subjects.stream().sorted().toList(), PER_COMMIT)) {
            session.timeLeft();
            steps.putAll(filter.alerting().storage().read(tx -> decide(tx, tag, some, rule)));
            List<String> changing = some.stream()
                    .filter(subject -> requireNonNull(steps.get(subject)).changesAnything())
                    .toList();
            if (!changing.isEmpty()) {
                steps.putAll(session.write(tx -> {
                    changing.forEach(subject -> Outbox.lockSubject(tx, run.tenant, subject));
                    Map<String, Step> taken = decide(tx, tag, changing, rule);
                    Set<Instant> asked = new HashSet<>();
                    taken.values().stream().filter(Step::changesAnything).forEach(step -> store(tx, step, asked));
                    return taken;
                }));
            }
        }
        return List.copyOf(steps.values());
    }

    private Map<String, Step> decide(Tx tx, String tag, List<String> subjects, Rule rule) {
        Map<String, EpisodeRow> stored = tx.table(EpisodeTable.class).find(run.tenant, tag, subjects);
        Function<EpisodeRow, List<Change>> move = rule.about(tx, subjects);
        Map<String, Step> steps = new LinkedHashMap<>();
        for (String subject : subjects) {
            EpisodeRow episode = stored.computeIfAbsent(
                    subject, unused -> new EpisodeRow(new TagKey(run.tenant, subject, tag), Ids.next(began)));
            steps.put(subject, new Step(episode, episode.lookAt, move.apply(episode)));
        }
        return steps;
    }

    private void store(Tx tx, Step step, Set<Instant> askedInThisCommit) {
        EpisodeRow episode = step.episode();
        Instant now = session.now();
        if (step.has(Effect.CLEAR)) {
            filter.alerting().rearming().clear(tx, episode);
        } else if (step.has(Effect.REARM)) {
            filter.alerting().rearming().rearm(tx, episode);
        }
        episode.changedAt = Timekeeper.later(episode.changedAt, now);
        tx.table(EpisodeTable.class).save(episode);
        for (Change change : step.changes()) {
            if (change.outcome() != null) {
                tx.table(TrailTable.class)
                        .add(run.tenant, List.of(episode.trailEntry(now, change.outcome(), change.detail(), run.id)));
            }
        }
        if (episode.lookAt != null && !episode.lookAt.equals(step.lookedAtBefore())) {
            askForLook(tx, episode, episode.lookAt, askedInThisCommit);
        }
    }

    /** What a scan has put off is taken up by one scan, within its limits. A workflow's step cannot run by itself. */
    private void askForLook(Tx tx, EpisodeRow episode, Instant due, Set<Instant> askedInThisCommit) {
        if (run.parentId != null) {
            return;
        }
        // A query may return another subject than it is asked about, such as a ticket's application.
        if (episode.key.subject().equals(run.subject)) {
            Looks.atSubject(tx, episode, due);
        } else if (!scansAskedFor.contains(due) && askedInThisCommit.add(due)) {
            Looks.atAll(tx, episode, due);
            tx.afterCommit(() -> scansAskedFor.add(due));
        }
    }
}
