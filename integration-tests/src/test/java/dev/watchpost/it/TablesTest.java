package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.jdbc.internal.table.ErasedTables;
import dev.watchpost.jdbc.internal.table.RenamedTables;
import dev.watchpost.jdbc.internal.table.TextColumns;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the store assumes of its own tables, held against the database's catalogue and against db-scheduler. */
class TablesTest extends OnBothDatabases {
    private List<String> tablesWith(String column) {
        return place.column(
                db == Db.SQLITE
                        ? "SELECT 'wp' || substr(t.name, length('wp_')) FROM sqlite_master t, pragma_table_info(t.name) c"
                                + " WHERE t.type = 'table' AND c.name = '" + column + "'"
                        : "SELECT 'wp' || '_' || tablename FROM pg_tables JOIN information_schema.columns"
                                + " ON table_schema = schemaname AND table_name = tablename"
                                + " WHERE schemaname || '.' = 'wp_' AND column_name = '" + column + "'");
    }

    private AgentRuntime threaded() {
        return AgentRuntime.builder()
                .store(place.store())
                .notifier(test.notifier())
                .build();
    }

    @Test
    void erasureKnowsEveryTableThatHasASubjectOrATenant() {
        test.start(builder -> {});

        assertThat(ErasedTables.BY_SUBJECT).containsExactlyInAnyOrderElementsOf(tablesWith("subject"));
        assertThat(ErasedTables.BY_TENANT).containsExactlyInAnyOrderElementsOf(tablesWith("tenant"));
    }

    @Test
    void theErasureOfTextsKnowsEveryColumnThatMayHoldOne() {
        // Ids, constants, hashes, and the names of agents, channels and staff.
        String names =
                "tenant|id|.*_id|.*_key|.*_by|subject|series|lane|agent|workflow|kind|type|name|tag|state|status|source"
                        + "|author|action|assignee|approvers|recipient|channel|destination|thread|origin|model|provider|fingerprint|triggers"
                        + "|dependency|cause|last_turn|retry_of|side|gate|role|autonomy|progress|rating|ratings|waited|endpoint|skills_read|task_.*";
        // What operators and the host wrote, and memory, which is erased through its store.
        String tables =
                "wp_(definitions|heads|imports|current_release|skills|timers|budget_notices|claims|memory_entries)";
        List<String> others = List.of(
                "wp_runs.reason",
                "wp_owed.reason",
                "wp_trail.outcome",
                "wp_workflow_steps.outcome",
                "wp_request_counts.outcome",
                "wp_approvals.json_schema",
                "wp_artifacts.json_schema");

        assertThat(TextColumns.ALL.stream()
                        .flatMap(table -> table.all().stream().map(column -> table.table() + "." + column)))
                .containsExactlyInAnyOrderElementsOf(place.textColumns().stream()
                        .filter(column ->
                                !column.matches(".*\\.(" + names + ")|" + tables + "\\..*") && !others.contains(column))
                        .toList());
    }

    @Test
    void aRenameKnowsEveryTableThatHasAnAgentOrATag() {
        assertThat(Stream.concat(RenamedTables.BY_AGENT.stream(), Stream.of("wp_timers")))
                .containsExactlyInAnyOrderElementsOf(tablesWith("agent"));
        assertThat(RenamedTables.BY_TAG).containsExactlyInAnyOrderElementsOf(tablesWith("tag"));
    }

    @Test
    void theSchedulerReadsAndChangesOurTasksAndTheTrialLeavesNone() {
        try (AgentRuntime runtime = threaded()) {
            runtime.start();

            assertThat(place.count("wp_tasks WHERE tenant = ''")).isZero();
        }
    }

    @Test
    void aSchedulerThatWantsAColumnWhichWeLackIsRefusedAtStart() {
        test.start(builder -> {}).close();
        place.column("ALTER TABLE wp_tasks DROP COLUMN last_failure");

        try (AgentRuntime runtime = threaded()) {
            assertThatThrownBy(runtime::start).hasMessageContaining("db-scheduler cannot work with");
        }
        assertThat(place.count("wp_tasks WHERE tenant = ''")).isZero();
    }
}
