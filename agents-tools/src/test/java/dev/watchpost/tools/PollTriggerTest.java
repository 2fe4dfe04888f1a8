package dev.watchpost.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.internal.Json;
import dev.watchpost.testkit.TriggerKindContract;
import dev.watchpost.testsupport.Postgres;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.trigger.Feed;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.trigger.TriggerKind;
import dev.watchpost.trigger.TriggerRequest;
import dev.watchpost.trigger.TriggerResult;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlite.SQLiteDataSource;

class PollTriggerTest extends TriggerKindContract {
    /** Asks as the runtime does. */
    static final class Follower {
        private final TriggerKind poll;
        private final Feed feed;
        private final SimulatedClock clock;
        private String cursor;

        Follower(SqlData data, Map<String, Object> settings, SimulatedClock clock) {
            this.poll = data.triggerKinds().get("poll");
            this.feed = Trigger.of("poll", settings).feed().orElseThrow();
            this.clock = clock;
        }

        List<String> subjects() throws Exception {
            List<String> subjects = new ArrayList<>();
            TriggerResult result;
            do {
                result = poll.ask(
                        TriggerRequest.of(feed, "acme", clock.instant()).withCursor(cursor));
                cursor = result.cursor().orElseThrow();
                result.events().forEach(event -> subjects.add(event.subject().orElseThrow()));
            } while (result.next().isPresent());
            return subjects;
        }
    }

    private static final Map<String, Object> SETTINGS = Map.of("view", "tickets");
    private static final String COUNT_TO =
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) ";

    private final SQLiteDataSource sqlite = new SQLiteDataSource();
    private SqlData data;
    private Follower follower;
    private int tickets;

    @BeforeEach
    void createTickets(@TempDir Path folder) throws SQLException {
        sqlite.setUrl("jdbc:sqlite:" + folder.resolve("tickets.db"));
        sqlite.setSynchronous("OFF");
        execute("CREATE TABLE tickets (id PRIMARY KEY, updated_at, status, owner)");
        data = SqlData.readOnly(sqlite).allow("tickets").build();
        follower = new Follower(data, SETTINGS, clock);
    }

    @Override
    protected TriggerKind newKind() {
        return data.triggerKinds().get("poll");
    }

    @Override
    protected Object settings() {
        return SETTINGS;
    }

    @Override
    protected void cause() throws SQLException {
        save(++tickets, "'" + clock.instant() + "'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "datetime(%d, 'unixepoch')",
                "datetime(%d, 'unixepoch', '+9 hours')",
                "datetime(%d, 'unixepoch', '-9 hours')",
                "%d * 1000"
            })
    void missesNoRowThatCommitsWithinLateWhateverTheStampsLookLike(String stamp) throws Exception {
        record Write(int id, long stampedAt, long commitsAt) {}
        long start = clock.instant().getEpochSecond();
        Random random = new Random(7);
        List<Write> writes = IntStream.range(0, 150)
                .mapToObj(id -> {
                    long stampedAt = start + 1 + random.nextInt(60) * 10L;
                    return new Write(id, stampedAt, stampedAt + random.nextInt(115));
                })
                .toList();
        List<String> given = new ArrayList<>(follower.subjects());

        for (long time = start; time < start + 1_000; time += 20) {
            for (Write write : writes) {
                if (write.commitsAt() > time && write.commitsAt() <= time + 20) {
                    save(write.id(), stamp.formatted(write.stampedAt()));
                }
            }
            clock.advance(Duration.ofSeconds(20));
            given.addAll(follower.subjects());
        }

        assertThat(given).hasSize(150).doesNotHaveDuplicates();
        assertThat(follower.cursor).as("the cursor once all is quiet").hasSizeLessThan(100);
    }

    @Test
    void whatWasThereBeforeIsThePastUntilItChangesEvenUnderTheSameStamp() throws Exception {
        execute(COUNT_TO.formatted(700) + "INSERT INTO tickets SELECT i, i, 'open', 'acme' FROM n");
        assertThat(follower.subjects()).isEmpty();
        assertThat(follower.subjects()).isEmpty();

        execute("UPDATE tickets SET status = 'closed' WHERE id = 700");
        save(1, "700");

        assertThat(follower.subjects()).containsExactly("1", "700");
    }

    @Test
    void aBulkEditWithOneStampIsGivenWholeAndThenForgotten() throws Exception {
        follower.subjects();
        execute(COUNT_TO.formatted(3_600)
                + "INSERT INTO tickets SELECT 'it''s ' || i, '2026-03-02 09:00:00', 'open', 'acme' FROM n");

        assertThat(follower.subjects()).hasSize(3_600).doesNotHaveDuplicates();

        clock.advance(Duration.ofMinutes(3));
        follower.subjects();
        assertThat(follower.subjects()).isEmpty();
    }

    @Test
    void aRowFromTheFutureHidesNoLaterOne() throws Exception {
        follower.subjects();
        save(99, "'2099-01-01 00:00:00'");
        for (int pass = 0; pass < 3; pass++) {
            assertThat(follower.subjects()).hasSize(pass == 0 ? 1 : 0);
            clock.advance(Duration.ofMinutes(5));
        }

        cause();

        assertThat(follower.subjects()).containsExactly("1");
    }

    @Test
    void aTenantIsGivenOnlyItsOwnRows() throws Exception {
        Follower ofAcme = new Follower(data, Map.of("view", "tickets", "tenant", "owner"), clock);
        ofAcme.subjects();

        execute("INSERT INTO tickets VALUES (1, 1, 'open', 'acme'), (2, 1, 'open', 'globex')");

        assertThat(ofAcme.subjects()).containsExactly("1");
    }

    @Test
    void onPostgresASlowTransactionsRowIsFoundBehindANewerOne() throws Exception {
        DataSource postgres = Postgres.newDatabase();
        SqlDataFixture.execute(
                postgres,
                "CREATE TABLE tickets (id uuid DEFAULT gen_random_uuid(), updated_at timestamptz DEFAULT now())");
        SimulatedClock present = SimulatedClock.at(Instant.now());
        Follower following =
                new Follower(SqlData.readOnly(postgres).allow("tickets").build(), SETTINGS, present);
        following.subjects();

        try (Connection slow = postgres.getConnection();
                Statement statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute("INSERT INTO tickets DEFAULT VALUES");
            SqlDataFixture.execute(
                    postgres, "INSERT INTO tickets (updated_at) SELECT now() FROM generate_series(1, 600)");
            assertThat(following.subjects()).hasSize(600).doesNotHaveDuplicates();
            present.advance(Duration.ofMinutes(1));
            assertThat(following.subjects()).isEmpty();
            slow.commit();
        }
        present.advance(Duration.ofMinutes(5));

        assertThat(following.subjects()).hasSize(1);
        assertThat(following.subjects()).isEmpty();
    }

    @Test
    void refusesBadSettingsByName() {
        TriggerKind poll = newKind();

        assertThatThrownBy(() -> poll.check(Json.parse("{\"view\": \"tickets\", \"colum\": \"x\"}")))
                .hasMessageContaining("column");
        assertThatThrownBy(() -> poll.check(Json.parse("{\"view\": \"secret\"}")))
                .hasMessageContaining("allowed views");
        assertThatThrownBy(() -> poll.check(Json.parse("{\"view\": \"tickets\", \"key\": \"1; --\"}")))
                .hasMessageContaining("is not a name");
        assertThatThrownBy(() -> poll.check(Json.parse("{\"view\": \"tickets\", \"column\": \"changed\"}")))
                .hasMessageContaining("no column 'changed'");
    }

    private void save(int id, String stamp) throws SQLException {
        execute("INSERT OR REPLACE INTO tickets VALUES (" + id + ", " + stamp + ", 'open', 'acme')");
    }

    private void execute(String sql) throws SQLException {
        SqlDataFixture.execute(sqlite, sql);
    }
}
