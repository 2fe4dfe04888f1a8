package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.jdbc.internal.table.ErasedTables;
import java.util.List;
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
