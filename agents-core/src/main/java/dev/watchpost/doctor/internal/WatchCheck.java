package dev.watchpost.doctor.internal;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.agent.internal.RowTemplate;
import dev.watchpost.doctor.Checkable;
import dev.watchpost.doctor.Checkup;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.watch.internal.NamedSources;
import java.time.Instant;
import java.util.List;

/** Runs each watch query up to its first row, and holds its columns against what its agent makes of them. */
public record WatchCheck(WatchSource data, List<AgentDefinition> agents, Instant now) implements Checkable {
    @Override
    public void checkUp(Checkup checkup) {
        for (AgentDefinition agent : agents) {
            for (WatchQuery query : agent.watch()) {
                String name = "watch query " + agent.slug() + "/" + query.tag();
                try {
                    check(name, query, checkup);
                } catch (PassingFault e) {
                    checkup.fail(
                            name + ": " + e.getMessage(),
                            e.isTooSlow() ? "narrow the query, or add an index" : "check that the database is up");
                } catch (WatchpostException e) {
                    checkup.fail(
                            name + ": " + e.getMessage(),
                            "correct the query in the agent's file, or the view that it reads");
                }
            }
        }
    }

    private void check(String name, WatchQuery query, Checkup checkup) {
        WatchSource source = NamedSources.choose(data, query.data());
        List<String> columns = source.columns(WatchRequest.of(query.sql(), checkup.tenant(), now));
        if (columns.isEmpty()) {
            checkup.warn(name + " runs, but has no row to show its columns", "check again once it has one");
            return;
        }
        if (columns.stream().noneMatch("subject"::equalsIgnoreCase)) {
            checkup.fail(
                    name + " has no column named subject, only " + String.join(", ", columns),
                    "name one so, as in SELECT id AS subject");
            return;
        }
        RowTemplate.check(query, columns);
        query.similar().ifPresent(source::checkSimilar);
        checkup.ok(name + " has the columns " + String.join(", ", columns));
    }
}
