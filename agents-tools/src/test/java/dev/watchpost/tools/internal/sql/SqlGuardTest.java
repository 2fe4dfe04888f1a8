package dev.watchpost.tools.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class SqlGuardTest {
    @Test
    void keepsTheQueriesInUseAndForgetsTheRest() {
        SqlGuard guard = new SqlGuard(Dialect.SQLITE, List.of());
        CheckedQuery used = guard.check("SELECT 'used'");
        CheckedQuery idle = guard.check("SELECT 'idle'");

        for (int i = 0; i < 300; i++) {
            guard.check("SELECT " + i);
            assertThat(guard.check("SELECT 'used'")).isSameAs(used);
        }

        assertThat(guard.check("SELECT 'idle'")).isNotSameAs(idle);
    }

    @Test
    void aViewInASchemaIsReadOnlyByItsFullName() {
        SqlGuard guard =
                new SqlGuard(Dialect.POSTGRESQL, List.of(AllowedView.parse("Support.\"Tickets\"", Dialect.POSTGRESQL)));

        assertThatCode(() -> guard.check("SELECT * FROM support . \"Tickets\"")).doesNotThrowAnyException();
        for (String name :
                List.of("\"Tickets\"", "support.tickets", "\"support.Tickets\"", "other.support.\"Tickets\"")) {
            assertThatThrownBy(() -> guard.check("SELECT * FROM " + name)).hasMessageContaining("allowed views");
        }
    }

    @Test
    void readsLongStringsAndLongConditions() {
        SqlGuard guard = new SqlGuard(Dialect.POSTGRESQL, List.of());

        assertThatCode(() -> {
                    guard.check("SELECT '" + "a''".repeat(6_000) + "'");
                    guard.check("SELECT E'" + "a\\'".repeat(6_000) + "'");
                    guard.check("SELECT 1 WHERE 1 = 1" + " OR 1 = 1".repeat(1_000));
                })
                .doesNotThrowAnyException();
    }
}
