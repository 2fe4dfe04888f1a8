package dev.watchpost.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.error.InvalidInputException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RearmTest {
    private static final String SQL = "SELECT id AS subject FROM t";

    private static AgentDefinition agent(String keys, String sql) {
        return AgentFiles.parse(
                "a.md",
                "---\nwatch:\n  - tag: late\n    " + keys.replace(";", "\n   ") + "\n    sql: |\n      " + sql
                        + "\n---\nWork.");
    }

    @Test
    void theRulesAreTheSameFromAFileJsonAndTheBuilder() {
        WatchQuery query = WatchQuery.of("late", SQL);
        Map.of(
                        "rearm: Never", query,
                        "rearm: When-Clear", query.withRearm(Rearm.whenClear(Duration.ZERO)),
                        "rearm: when clear; clear_for: 30 min; for: 15m",
                                query.withRearm(Rearm.whenClear(Duration.ofMinutes(30)))
                                        .withPendingFor(Duration.ofMinutes(15)),
                        "rearm: on_resolve", query.withRearm(Rearm.onResolve()),
                        "rearm: 30 days", query.withRearm(Rearm.after(Duration.ofDays(30))),
                        "rearm: PT12H", query.withRearm(Rearm.after(Duration.ofHours(12))))
                .forEach((keys, expected) -> {
                    WatchQuery read = AgentDefinition.fromJson(agent(keys, SQL).toJson())
                            .watch()
                            .get(0);
                    assertThat(List.of(read.rearm(), read.pendingFor()))
                            .as(keys)
                            .isEqualTo(List.of(expected.rearm(), expected.pendingFor()));
                    assertThat(read).isEqualTo(expected);
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rearm: yes                       | never, when_clear, on_resolve or a length of time
            rearm: 30                        | no unit
            rearm: 0d                        | longer than zero
            clear_for: 5m                    | has no use without
            rearm: 30d; clear_for: 5m        | has no use without
            for: soon                        | not a length of time
            severity: critical               | belongs in the alerts block
            """)
    void aSlipIsRefused(String keys, String message) {
        assertThatThrownBy(() -> agent(keys, SQL))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {" ORDER BY id limit 50;", " LIMIT 5 OFFSET 5 -- (for now)", " FETCH FIRST 5 ROWS ONLY"})
    void aQueryThatCutsRowsOffCannotTellWhoHasLeft(String ending) {
        assertThatThrownBy(() -> agent("rearm: when_clear", SQL + ending))
                .hasMessageContaining("would seem to have left");
        assertThat(agent("rearm: 30d", SQL + ending).watch()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {" WHERE x = (SELECT y FROM u LIMIT 1)", " WHERE title = 'limit 5'", " -- LIMIT 5"})
    void anyOtherLimitIsAllowed(String ending) {
        assertThat(agent("for: 5m", SQL + ending).watch()).hasSize(1);
    }
}
