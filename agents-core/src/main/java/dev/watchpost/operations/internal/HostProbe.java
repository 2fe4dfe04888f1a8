package dev.watchpost.operations.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.run.internal.scan.QueryRows;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Deadlines;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.watch.internal.NamedSources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks the host what a run would be told about one subject now. */
public record HostProbe(
        @Nullable WatchSource data, @Nullable SubjectLookup subjects, Timekeeper time) {
    Optional<JsonNode> rowAbout(String tenant, String subject, WatchQuery query) {
        if (data == null) {
            throw new InvalidInputException("", "this node has no data to run watch queries on");
        }
        WatchSource source = NamedSources.choose(data, query.data());
        WatchRequest request =
                WatchRequest.of(query.sql(), tenant, time.instant()).withSubject(subject);
        try {
            return time.deadlines()
                    .within("the data", "probe", Deadlines.HOST_CALL, () -> first(source, request, subject));
        } catch (CallFailed e) {
            throw new InvalidInputException("", String.valueOf(e.getMessage()));
        }
    }

    boolean isUnknown(String tenant, String subject) {
        SubjectLookup lookup = subjects;
        try {
            return lookup != null
                    && time.deadlines()
                            .call(
                                    "the subject look-up",
                                    "probe",
                                    Deadlines.HOST_CALL,
                                    () -> lookup.find(tenant, subject))
                            .isEmpty();
        } catch (CallFailed e) {
            return false;
        }
    }

    /** A query that cannot be narrowed to a subject returns the others' rows too. */
    private static Optional<JsonNode> first(WatchSource source, WatchRequest request, String subject) {
        List<JsonNode> found = new ArrayList<>();
        source.stream(request, row -> {
            Map.Entry<String, JsonNode> named = QueryRows.bySubject(row);
            if (named.getKey().equals(subject)) {
                found.add(named.getValue());
            }
            return found.isEmpty();
        });
        return found.stream().findFirst();
    }
}
