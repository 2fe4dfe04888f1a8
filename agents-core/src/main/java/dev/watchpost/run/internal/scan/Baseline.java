package dev.watchpost.run.internal.scan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.agent.internal.RowTemplate;
import dev.watchpost.alert.internal.episode.Rearming;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.internal.Batches;
import dev.watchpost.internal.ShadowNames;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.UnreadableRow;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.internal.alerting.AlertFilter;
import dev.watchpost.run.internal.alerting.AlertingServices;
import dev.watchpost.run.internal.alerting.RunAlerter;
import dev.watchpost.run.internal.episode.Sightings;
import dev.watchpost.run.internal.owed.RunDependencies;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailTable;
import dev.watchpost.watch.WatchSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A new agent's first scan: it tags the whole backlog, calls no model, and posts one digest to each destination. The
 * tags belong to the agent's baseline rather than to this run, so a scan that follows a failed one counts them again.
 */
public final class Baseline {
    private static final int EXAMPLES_PER_TAG = 10;
    private static final int MAX_EXAMPLE = 120;
    private static final int BATCH = 500;
    private static final Pattern PUNCTUATION = Pattern.compile("\\p{Punct}");

    private final AlertingServices alerting;
    private final RunSession session;
    private final AgentDefinition agent;
    private final RunAlerter alerter;
    private final AlertFilter filter;
    private final SkippedRows skipped;
    private final String owner;

    public Baseline(AlertFilter filter, RunAlerter alerter) {
        this.alerting = filter.alerting();
        this.session = filter.session();
        this.agent = filter.agent();
        this.alerter = alerter;
        this.filter = filter;
        this.skipped = new SkippedRows(session, agent);
        this.owner = ShadowNames.of(agent.slug(), agent.status() == AgentStatus.SHADOW);
    }

    /** Takes the baseline if this is the run to do so, and then gives the run's output. */
    public Optional<String> takeIfDue(WatchSource source) {
        RunRow run = session.run();
        if (run.subject != null
                || run.source == RunSource.EVENT
                || !alerter.rules().baseline()) {
            return Optional.empty();
        }
        Optional<String> takenBy =
                alerting.storage().read(tx -> tx.table(BaselineTable.class).takenBy(run.tenant, owner));
        if (takenBy.isEmpty()) {
            take(source);
        }
        return takenBy.orElse(run.id).equals(run.id) ? Optional.of("Took the baseline.") : Optional.empty();
    }

    private void take(WatchSource source) {
        RunRow run = session.run();
        Map<String, StringBuilder> digests = new LinkedHashMap<>();
        Sightings sightings = new Sightings(filter);
        for (WatchQuery query : agent.watch()) {
            Map<String, String> titles = new LinkedHashMap<>();
            QueryRows rows = new QueryRows(source, session, filter.dependencies(), alerting.storage());
            rows.stream(
                    query,
                    (subject, row) ->
                            rows.withSimilar(query, row).ifPresent(found -> titles.put(subject, title(query, found))));
            if (titles.containsKey("")) {
                // A baseline is taken once, so it must be of the whole backlog.
                throw new RunStopped(
                        RunReason.WATCH_FAILED,
                        "watch query '" + query.tag()
                                + "': a row has no subject that can be used, so the baseline cannot tag it");
            }
            sightings.matched(query, titles.keySet(), Set.of());
            List<String> tagged = tag(query.tag(), List.copyOf(titles.keySet()));
            if (!tagged.isEmpty()) {
                digests.computeIfAbsent(alerter.channelOf(query.tag()), unused -> new StringBuilder(introduction()))
                        .append(section(query.tag(), tagged, titles));
            }
        }
        List<OutboxMessage> messages = new ArrayList<>();
        digests.forEach(
                (channel, digest) -> messages.addAll(alerter.parts(channel, digest.toString(), "baseline " + channel)));
        session.change(tx -> {
            messages.forEach(outgoing -> alerting.outbox().add(tx, outgoing));
            tx.table(TrailTable.class).add(run.tenant, skipped.entries());
            tx.table(BaselineTable.class).save(run.tenant, owner, run.id);
        });
    }

    /** Tags those of the subjects that no alert has a claim on and no silence covers, and gives them. */
    private List<String> tag(String flag, List<String> subjects) {
        String tenant = session.run().tenant;
        String tag = filter.storedTag(flag);
        List<String> tagged = new ArrayList<>();
        for (List<String> some : Batches.of(subjects, BATCH)) {
            session.timeLeft();
            Set<String> batch = new LinkedHashSet<>(some);
            batch.removeAll(alerting.pending(tenant, tag, batch));
            skipped.dropSilenced(flag, filter.silenced(flag, batch), batch);
            for (String subject : batch) {
                TagKey key = new TagKey(tenant, subject, tag);
                if (filter.dependencies()
                        .call(
                                RunDependencies.LEDGER,
                                () -> alerting.ledger().claim(key, Rearming.baselineOwner(owner), session.now()))
                        .granted()) {
                    tagged.add(subject);
                    skipped.note(subject, flag, TrailEntry.Outcome.BASELINED, "the agent's first scan tagged it");
                }
            }
        }
        return tagged;
    }

    private static String title(WatchQuery query, JsonNode row) {
        return query.title().isPresent() && UnreadableRow.problemOf(row).isEmpty()
                ? Text.cut(RowTemplate.title(query, row), MAX_EXAMPLE)
                : "";
    }

    private String introduction() {
        return "**" + literal(agent.name()) + " has started.** This backlog is now tagged, and will raise no alerts.\n";
    }

    private static String section(String flag, List<String> subjects, Map<String, String> titles) {
        StringBuilder section = new StringBuilder("\n**" + literal(flag) + ": " + subjects.size() + "**\n\n");
        subjects.stream()
                .limit(EXAMPLES_PER_TAG)
                .forEach(subject -> section.append("- ")
                        .append(literal(subject + " " + titles.get(subject)))
                        .append('\n'));
        if (subjects.size() > EXAMPLES_PER_TAG) {
            section.append("- and ").append(subjects.size() - EXAMPLES_PER_TAG).append(" more\n");
        }
        return section.toString();
    }

    /** Markdown that shows as this text, on one line. */
    private static String literal(String text) {
        return PUNCTUATION.matcher(text.replaceAll("\\s+", " ").strip()).replaceAll("\\\\$0");
    }
}
