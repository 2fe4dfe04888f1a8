package dev.watchpost.run.internal.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.UnreadableRow;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.owed.RunDependencies;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.RunSignal;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.watch.RowNotRankedException;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.watch.internal.NamedSources;
import dev.watchpost.watch.internal.WatchRows;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Streams the rows of one watch query, and lays the blame for what goes wrong on the way. */
public record QueryRows(WatchSource source, RunSession session, RunDependencies dependencies, Storage storage) {
    private static final int MAX_HELD_CHARS = 32_000_000;

    /** What a row costs besides its text. */
    private static final int ROW_CHARS = 200;
    /**
     * Hands over the first row of each subject. One that cannot be used comes as an {@link UnreadableRow}, under the
     * empty subject if that is what is wrong with it.
     */
    void stream(WatchQuery query, BiConsumer<String, JsonNode> receiver) {
        if (query.similar().isEmpty()) {
            read(query, receiver);
            return;
        }
        // Ranking runs queries of its own, so it must wait for this one to end.
        Map<String, JsonNode> held = new LinkedHashMap<>();
        long[] chars = {0};
        read(query, (subject, row) -> {
            held.put(subject, row);
            chars[0] += ROW_CHARS + row.toString().length();
            if (chars[0] > MAX_HELD_CHARS) {
                throw new InvalidInputException(
                        "",
                        "with 'similar', its rows may have " + MAX_HELD_CHARS
                                + " characters in all; narrow it, as to recent tickets");
            }
        });
        blaming(query, () -> held.forEach(receiver));
    }

    /** The row as the agent gets it: with the tickets like it, if its query asks for them. Empty if there are none. */
    Optional<JsonNode> withSimilar(WatchQuery query, JsonNode row) {
        if (query.similar().isEmpty() || UnreadableRow.problemOf(row).isPresent()) {
            return Optional.of(row);
        }
        session.timeLeft();
        return dependencies.call(RunDependencies.SIMILAR, () -> {
            try {
                return WatchRows.withSimilar(
                        row,
                        query.similar().get(),
                        NamedSources.choose(source, query.data()),
                        WatchRequest.of(query.sql(), session.run().tenant, session.asOf()));
            } catch (RowNotRankedException e) {
                return Optional.of(UnreadableRow.of(row.path("subject"), String.valueOf(e.getMessage())));
            }
        });
    }

    private void read(WatchQuery query, BiConsumer<String, JsonNode> receiver) {
        RunRow run = session.run();
        WatchRequest request =
                WatchRequest.of(query.sql(), run.tenant, session.asOf()).withSubject(run.subject);
        String ownQueries = RunDependencies.queriesOf(run.agent);
        // A scan's row that was parked is tried again alone, even if its query cannot be narrowed to it.
        String only = !WatchRows.narrowsToSubject(query.sql()) && retriesParkedRow() ? run.subject : null;
        Set<String> seen = new HashSet<>();
        dependencies.requireUp(ownQueries);
        blaming(
                query,
                () -> dependencies.call(RunDependencies.data(query.data()), () -> {
                    NamedSources.choose(source, query.data()).stream(request, row -> {
                        Map.Entry<String, JsonNode> named = bySubject(row);
                        if ((only == null || only.equals(named.getKey())) && seen.add(named.getKey())) {
                            receiver.accept(named.getKey(), named.getValue());
                        }
                        return true;
                    });
                    return true;
                }));
        dependencies.succeeded(ownQueries);
    }

    /** Any other work has the id of its first run. */
    private boolean retriesParkedRow() {
        RunRow run = session.run();
        return run.retryOf != null
                && storage.read(tx ->
                        tx.table(RunTable.class).find(run.tenant, run.work()).isEmpty());
    }

    static void blaming(WatchQuery query, Runnable work) {
        try {
            work.run();
        } catch (WatchpostException e) {
            RunSignal.letPass(e);
            throw new RunStopped(RunReason.WATCH_FAILED, "watch query '" + query.tag() + "': " + e.getMessage(), e);
        }
    }

    public static Map.Entry<String, JsonNode> bySubject(ObjectNode row) {
        JsonNode id = WatchRows.subjectColumn(row);
        boolean unreadable = UnreadableRow.problemOf(row).isPresent();
        try {
            return Map.entry(Subjects.of(id), unreadable ? row : Json.clean(row));
        } catch (InvalidInputException e) {
            return Map.entry(
                    "",
                    unreadable
                            ? row
                            : UnreadableRow.of(
                                    id, "its subject " + e.problems().get(0).message()));
        }
    }
}
