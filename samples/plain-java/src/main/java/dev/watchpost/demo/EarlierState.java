package dev.watchpost.demo;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.AgentVersion;
import dev.watchpost.demo.output.Output;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunSource;
import dev.watchpost.store.Query;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What earlier commands left in the state that a replay is about to use. */
record EarlierState(AgentRuntime runtime, Output output) {
    private static final String FROM_A_FILE = "deploy";

    /**
     * Refuses a state whose timers and waiting work lie beyond a replay's end. Only what a command itself put there
     * counts, since the work that a replay's last rows start may finish after its end.
     */
    void requireNoLaterThan(Instant end) {
        Stream<Instant> saved = runtime.agents().list().stream().map(AgentVersion::createdAt);
        Stream<Instant> published =
                runtime.events(Query.all()).items().stream().flatMap(event -> event.time().stream());
        Stream<Instant> scanned = runtime.runs().list(Query.all()).items().stream()
                .filter(run -> run.source() == RunSource.MANUAL)
                .map(Run::createdAt);
        Optional<Instant> lastUsed =
                Stream.concat(saved, Stream.concat(published, scanned)).max(Comparator.naturalOrder());
        if (lastUsed.isPresent() && lastUsed.get().isAfter(end)) {
            throw new InvalidInputException(
                    "--state",
                    "was last used at " + lastUsed.get() + ", after this replay's end at " + end
                            + ", so its schedules and waiting alerts would not fall due; give the replay a state of"
                            + " its own (scan and serve run on the real clock)");
        }
    }

    /** Takes out the other agents that a file can bring back as they were, and says what it did. */
    void removeAgentsOtherThan(List<AgentDefinition> wanted) {
        var slugsByRemark = new TreeMap<String, List<String>>();
        for (AgentVersion stored : runtime.agents().list()) {
            String slug = stored.definition().slug();
            if (wanted.stream().anyMatch(agent -> agent.slug().equals(slug))) {
                continue;
            }
            String remark;
            if (runtime.agents().isPausedByOperator(slug) || stored.definition().status() == AgentStatus.PAUSED) {
                remark = "Kept in the state, being paused";
            } else if (!stored.author().equals(FROM_A_FILE)) {
                remark = "Kept in the state and woken by this replay too, being an operator's work";
            } else {
                runtime.agents().delete(slug, "demo");
                remark = "Removed from the state until a command names them again; their tags and memory stay";
            }
            slugsByRemark.computeIfAbsent(remark, key -> new ArrayList<>()).add(slug);
        }
        slugsByRemark.forEach((remark, slugs) -> output.notice(remark + ": " + String.join(", ", slugs) + "."));
    }
}
