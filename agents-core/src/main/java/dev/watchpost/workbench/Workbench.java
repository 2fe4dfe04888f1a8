package dev.watchpost.workbench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.store.Store;
import dev.watchpost.workflow.WorkflowDefinition;
import java.util.List;
import java.util.Optional;

/** Tries definitions before they are saved. Nothing here stores or posts anything. Hosts use it; they do not implement it. */
public interface Workbench {
    /** What one watch query would find now, on a scan of all subjects. */
    interface Preview {
        /** The query's flag key. */
        String tag();

        /** Why the query, its title or its summary cannot work; then nothing is counted. */
        Optional<String> problem();

        /** How many subjects it returns. Counting stops at 10,000. */
        int subjects();

        /** Whether it returns more than were counted. */
        boolean hasMore();

        /** How many of those the agent has not tagged. Silences, {@code for}, {@code similar} and a model may drop some. */
        int untagged();

        /** How many rows cannot be read, being too large or having no subject. */
        int unreadable();

        /** Its first 20 subjects. */
        List<Row> rows();
    }

    /** One row of a preview. */
    interface Row {
        /** The ticket. */
        String subject();

        /** The row, by column. */
        JsonNode values();

        /** The query's title, filled from this row. */
        String title();

        /** The query's summary, filled from this row. */
        String summary();

        /** Whether the agent has tagged the subject, and so would not alert on it again. */
        boolean isTagged();
    }

    /**
     * The views that watch queries may read, as {@code get_schema} tells a model of them: each has a {@code name} and
     * {@code columns}, and {@code data} if it is in a named source. A source with no such tool lists none.
     *
     * @throws dev.watchpost.error.WatchpostException if the data cannot be read
     */
    List<JsonNode> views();

    /** Runs each of an agent's watch queries on the host's data, for at most 30 seconds each. */
    List<Preview> preview(AgentDefinition agent);

    /**
     * Checks an agent as saving it would.
     *
     * @throws dev.watchpost.error.InvalidInputException if this runtime could not run it
     */
    void check(AgentDefinition agent);

    /**
     * Checks a workflow as saving it would.
     *
     * @throws dev.watchpost.error.InvalidInputException if this runtime and the tenant's agents could not run it
     */
    void check(WorkflowDefinition workflow);

    /** A new, empty store for a backtest or an eval. It needs the SQLite driver. */
    Store scratchStore();
}
