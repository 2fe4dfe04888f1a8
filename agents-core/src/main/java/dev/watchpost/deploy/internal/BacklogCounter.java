package dev.watchpost.deploy.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.alert.internal.rules.AlertRules;
import dev.watchpost.deploy.DeployPlan;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.Batches;
import dev.watchpost.internal.Redacted;
import dev.watchpost.internal.ShadowNames;
import dev.watchpost.internal.UnreadableRow;
import dev.watchpost.run.internal.alerting.AlertingServices;
import dev.watchpost.run.internal.scan.BaselineTable;
import dev.watchpost.run.internal.scan.QueryRows;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.watch.internal.NamedSources;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts what the watch queries of a planned step would find at once. It only reads, and holds no connection meanwhile. */
public record BacklogCounter(
        AlertingServices alerting, @Nullable WatchSource data, InstantSource clock) {
    private static final Logger LOG = LoggerFactory.getLogger(BacklogCounter.class);
    private static final int BATCH = 500;

    private record Count(String tag, long subjects, boolean baselined, Optional<String> problem)
            implements DeployPlan.Backlog {
        @Override
        public String toString() {
            return "watch query " + tag
                    + problem.map(why -> " could not be counted: " + why)
                            .orElse(" finds " + subjects + " untagged " + (subjects == 1 ? "subject" : "subjects")
                                    + (baselined ? ", which the baseline will tag without alerts" : ""));
        }
    }

    /** @param stored whether the store has its tables */
    Step count(Step step, boolean stored) {
        Merge merge = step.merge();
        if (merge == null || data == null || !step.kind().equals(AgentTarget.KIND)) {
            return step;
        }
        AgentDefinition agent = AgentDefinition.fromJson(merge.result().body());
        if (agent.status() == AgentStatus.PAUSED) {
            return step;
        }
        Outline before = step.before();
        // Tags that were earned in shadow do not count live, and a pause has let a backlog grow.
        List<WatchQuery> known = Optional.ofNullable(before)
                .map(outline -> AgentDefinition.fromJson(outline.body()))
                .filter(old -> old.status() == agent.status())
                .map(AgentDefinition::watch)
                .orElse(List.of());
        String owner = ShadowNames.of(step.renamedFrom().orElse(step.slug()), agent.status() == AgentStatus.SHADOW);
        boolean baselined = AlertRules.fromJson(agent.alerts()).baseline()
                && (!stored
                        || alerting.storage()
                                .read(tx -> tx.table(BaselineTable.class).takenBy(step.tenant(), owner))
                                .isEmpty());
        List<DeployPlan.Backlog> counts = new ArrayList<>();
        for (WatchQuery query : agent.watch()) {
            if (known.stream().noneMatch(old -> selectsAlike(old, query))) {
                try {
                    List<String> subjects = subjects(data, step.tenant(), query);
                    long tagged = stored ? tagged(step.tenant(), owner + "/" + query.tag(), subjects) : 0;
                    counts.add(new Count(query.tag(), subjects.size() - tagged, baselined, Optional.empty()));
                } catch (WatchpostException e) {
                    counts.add(new Count(query.tag(), 0, baselined, Optional.of(String.valueOf(e.getMessage()))));
                }
            }
        }
        return step.withBacklog(List.copyOf(counts));
    }

    /** The subjects of all of an agent's watch queries. A query that fails has none. */
    Set<String> matching(String tenant, JsonNode agent) {
        Set<String> matching = new HashSet<>();
        for (WatchQuery query : AgentDefinition.fromJson(agent).watch()) {
            try {
                matching.addAll(data == null ? List.of() : subjects(data, tenant, query));
            } catch (RuntimeException e) {
                LOG.warn(
                        "Watch query '{}' failed, so a rename may leave old tags of a baseline behind",
                        query.tag(),
                        Redacted.of(e));
            }
        }
        return matching;
    }

    private static boolean selectsAlike(WatchQuery one, WatchQuery other) {
        return one.tag().equals(other.tag())
                && one.sql().equals(other.sql())
                && one.data().equals(other.data())
                && one.similar().equals(other.similar());
    }

    private List<String> subjects(WatchSource source, String tenant, WatchQuery query) {
        Set<String> subjects = new HashSet<>();
        NamedSources.choose(source, query.data()).stream(WatchRequest.of(query.sql(), tenant, clock.instant()), row -> {
            Map.Entry<String, JsonNode> named = QueryRows.bySubject(row);
            if (UnreadableRow.problemOf(named.getValue()).isEmpty()) {
                subjects.add(named.getKey());
            }
            return true;
        });
        return List.copyOf(subjects);
    }

    private long tagged(String tenant, String storedTag, List<String> subjects) {
        return Batches.of(subjects, BATCH).stream()
                .mapToLong(batch -> alerting.tagged(tenant, storedTag, batch).size())
                .sum();
    }
}
