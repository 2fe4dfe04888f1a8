package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.testkit.TestRuntime;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No test sees what another left in PostgreSQL. */
class ReusedSchemaTest {
    @RegisterExtension
    final TestRuntime test = TestRuntime.at(OnBothDatabases.START);

    @TempDir
    Path folder;

    private Db.Place borrow() {
        return Db.POSTGRESQL.migratedPlace(folder);
    }

    @Test
    void theNextTestGetsTheSameTablesEmptyAndTheLastLosesThem() {
        Db.Place first = borrow();
        test.on(first.store()).start(builder -> builder.workers(0)).publish(OnBothDatabases.updated(1));
        test.runtime().close();
        assertThat(first.count("wp_events")).isOne();

        Db.Place second = borrow();

        assertThat(second.prefix()).isEqualTo(first.prefix());
        assertThat(second.count("wp_events") + second.count("wp_tasks")).isZero();
        assertThat(second.count("wp_format")).isPositive();
        assertThatThrownBy(() -> first.dataSource().getConnection()).hasMessageContaining("has ended");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DROP TABLE wp_format", "INSERT INTO wp_format (version) VALUES (99)"})
    void tablesThatWereTamperedWithAreNotLentAgain(String tampering) {
        Db.Place first = borrow();
        first.column(tampering);

        assertThat(borrow().prefix()).isNotEqualTo(first.prefix());
    }

    @Test
    void tablesThatMayStillBeWrittenAreNotLentAgain() throws SQLException {
        Db.Place first = borrow();
        try (Connection leftOpen = first.dataSource().getConnection()) {
            leftOpen.setAutoCommit(false);

            assertThat(borrow().prefix()).isNotEqualTo(first.prefix());
        }
    }
}
