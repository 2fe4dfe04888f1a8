package dev.watchpost.run.internal.inbox;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.agent.internal.AgentTags;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.FollowedQueries;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.internal.Redacted;
import dev.watchpost.run.internal.alerting.AlertingServices;
import dev.watchpost.run.internal.scan.QueryRows;
import dev.watchpost.time.internal.Deadlines;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.watch.internal.NamedSources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks at a batch of one agent's subjects to find those with nothing new, as nearly all are. It only reads, so it is
 * safe to repeat, and it decides nothing else: whatever it is unsure of gets a run of its own, which looks again.
 *
 * @param followsRows whether an agent's work is just to judge the rows of its watch queries
 */
public record Screen(
        AlertingServices alerting, @Nullable WatchSource data, Timekeeper time, Predicate<Target> followsRows) {
    /** A row that people have been told of already. */
    record Tagged(String subject, String tag) {}

    /**
     * What the screen has made of a batch.
     *
     * @param nothingNew for each such subject, the rows that its queries returned
     * @param notReached the subjects that there was no time for
     */
    record Result(Map<String, List<Tagged>> nothingNew, Set<String> notReached) {
        static final Result NONE = new Result(Map.of(), Set.of());
    }

    private static final Logger LOG = LoggerFactory.getLogger(Screen.class);
    private static final int MAX_ROWS_A_SUBJECT = 20;

    /** Queries so slow that fewer than this fit in a batch are better run side by side. */
    private static final int WORTHWHILE = 8;

    /** To an agent that keeps episodes, a missing row or a tagged one may be news. */
    boolean appliesTo(Target target) {
        return data != null
                && followsRows.test(target)
                && target instanceof AgentTarget agent
                && agent.definition().watch().stream().allMatch(FollowedQueries::isOnceOnly);
    }

    Result of(String tenant, AgentDefinition agent, List<String> subjects, Instant now) {
        try {
            return time.deadlines()
                    .within(
                            "the screen",
                            tenant + " " + agent.slug(),
                            Deadlines.HOST_CALL,
                            () -> look(tenant, agent, subjects, now));
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            // Each subject's own run meets the fault again, where it is judged and stored, and fails alone.
            LOG.debug("Screening for {} (tenant {}) failed", agent.slug(), tenant, Redacted.of(e));
            return Result.NONE;
        }
    }

    private Result look(String tenant, AgentDefinition agent, List<String> subjects, Instant now) {
        Map<String, List<Tagged>> quiet = new LinkedHashMap<>();
        subjects.forEach(subject -> quiet.put(subject, new ArrayList<>()));
        Set<String> notReached = new HashSet<>();
        for (WatchQuery query : agent.watch()) {
            List<String> asked = List.copyOf(quiet.keySet());
            if (asked.isEmpty()) {
                break;
            }
            Map<String, Set<String>> found = new HashMap<>();
            WatchRequest scan = WatchRequest.of(query.sql(), tenant, now);
            int done = NamedSources.choose(requireNonNull(data), query.data())
                    .streamEach(asked.stream().map(scan::withSubject).toList(), (request, row) -> {
                        Set<String> rows =
                                found.computeIfAbsent(request.subject().orElseThrow(), unused -> new LinkedHashSet<>());
                        rows.add(QueryRows.bySubject(row).getKey());
                        return rows.size() <= MAX_ROWS_A_SUBJECT;
                    });
            asked.subList(done, asked.size()).forEach(quiet::remove);
            notReached.addAll(done < WORTHWHILE ? List.of() : asked.subList(done, asked.size()));
            keepIfAllTagged(tenant, agent, query, found, quiet);
        }
        return new Result(quiet, notReached);
    }

    private void keepIfAllTagged(
            String tenant,
            AgentDefinition agent,
            WatchQuery query,
            Map<String, Set<String>> found,
            Map<String, List<Tagged>> quiet) {
        AgentTags tags = new AgentTags(agent);
        String tag = tags.qualify(query.tag());
        List<String> rowSubjects = found.values().stream()
                .flatMap(Set::stream)
                .filter(subject -> !subject.isEmpty())
                .distinct()
                .toList();
        Set<String> tagged = rowSubjects.isEmpty() ? Set.of() : alerting.tagged(tenant, tags.stored(tag), rowSubjects);
        found.forEach((subject, rows) -> {
            List<Tagged> soFar = quiet.get(subject);
            if (soFar != null && rows.size() <= MAX_ROWS_A_SUBJECT && tagged.containsAll(rows)) {
                rows.forEach(row -> soFar.add(new Tagged(row, tag)));
            } else {
                quiet.remove(subject);
            }
        });
    }
}
