package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.Health;
import dev.watchpost.Receipt;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.TenantScope;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.testkit.MemoryStoreContract;
import dev.watchpost.testkit.TagLedgerContract;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trigger.Event;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class StoreTest extends OnBothDatabases {
    private static final String SECRET = "only-about-42";

    private Consumer<RuntimeBuilder> watcher() {
        Tickets tickets = new Tickets(folder).urgent(2);
        tickets.execute("INSERT OR IGNORE INTO tickets VALUES (42, '" + SECRET + "', 'urgent')");
        return builder -> builder.data(tickets.data())
                .agents(agent(
                        "watcher",
                        "model: none\ntriggers: [{event: ticket_updated, subject: ticket.id, cooldown: 1m}]\n"
                                + Tickets.WATCH));
    }

    /** Every stored row, as text. */
    private List<String> everything() throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection connection = place.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            for (String table : place.column(
                    db == Db.SQLITE
                            ? "SELECT name FROM sqlite_master WHERE type = 'table'"
                            : "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname || '.' = 'wp_'")) {
                try (ResultSet results = statement.executeQuery("SELECT * FROM " + table)) {
                    while (results.next()) {
                        StringJoiner row = new StringJoiner("|", table + "|", "|");
                        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                            row.add(results.getString(column));
                        }
                        rows.add(row.toString());
                    }
                }
            }
        }
        return rows;
    }

    @Test
    void nodesThatStartTogetherMigrateAndImportOnce() throws Exception {
        startWithNoTables();
        Consumer<RuntimeBuilder> watcher = watcher();
        if (db == Db.SQLITE) {
            place.column("PRAGMA journal_mode = WAL");
        }
        CyclicBarrier together = new CyclicBarrier(4);
        Callable<Integer> node = () -> {
            RuntimeBuilder builder = AgentRuntime.builder()
                    .store(place.store())
                    .notifier(test.notifier())
                    .workers(0);
            watcher.accept(builder);
            try (AgentRuntime runtime = builder.build()) {
                together.await();
                runtime.start();
                return runtime.agents().get("watcher").version();
            }
        };
        ExecutorService threads = Executors.newFixedThreadPool(4);

        for (Future<Integer> version : threads.invokeAll(Collections.nCopies(4, node))) {
            assertThat(version.get()).isEqualTo(1);
        }
        threads.shutdown();

        assertThat(place.column("SELECT version FROM wp_format")).containsExactly("1", "2");
    }

    @Test
    void aSchemaNewerThanTheCodeIsRefused() {
        test.start(builder -> {}).close();
        place.column("INSERT INTO wp_format VALUES (99)");

        assertThatThrownBy(() -> test.start(builder -> {})).hasMessageContainingAll("format 99", "upgrade Watchpost");
    }

    @Test
    void aNewerSchemaIsUsedOnlyIfItSaysThatThisReleaseMayRunBesideIt() {
        test.start(builder -> {}).close();
        place.column("INSERT INTO wp_format VALUES (3)");
        place.column("INSERT INTO wp_format_rules VALUES (3, 3)");
        assertThatThrownBy(() -> test.start(builder -> {})).hasMessageContaining("format 3");

        place.column("UPDATE wp_format_rules SET oldest_beside = 2");
        test.start(watcher());

        assertThat(test.run("watcher").status()).isEqualTo(RunStatus.SUCCEEDED);
    }

    @Test
    void aHostCanMigrateByHand() {
        startWithNoTables();
        test.on(store.withoutMigrations());
        assertThatThrownBy(() -> test.start(builder -> {})).hasMessageContaining("JdbcStore.ddl");

        Arrays.stream(JdbcStore.ddl(db.name(), place.prefix(), 0).split(";\n", 0))
                .forEach(place::column);
        test.start(watcher());

        assertThat(test.run("watcher").status()).isEqualTo(RunStatus.SUCCEEDED);
    }

    @Test
    void storesWithOtherPrefixesShareNothing() {
        test.start(watcher());
        test.run("watcher");

        test.on(store.withPrefix(place.prefix() + "other_")).start(watcher());

        assertThat(test.runtime().tags(1)).isEmpty();
        assertThatThrownBy(() -> store.withPrefix("x; DROP TABLE y")).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void anEventPublishedInTheHostsTransactionExistsOnlyIfTheHostCommits() throws SQLException {
        test.start(watcher());

        try (Connection host = place.dataSource().getConnection()) {
            assertThatThrownBy(() -> store.publish(host, updated(1))).hasMessageContaining("auto-commit");
            host.setAutoCommit(false);
            store.publish(host, updated(1).withId("rolled back"));
            host.rollback();
            store.publish(host, updated(2).withId("kept"));
            store.publish(host, updated(42).withId("kept"));
            assertThat(test.runtime().events(Query.all()).items()).isEmpty();
            host.commit();
        }
        assertThat(test.runtime().health().queueDepth()).isEqualTo(1);
        test.clock().runDue();

        assertThat(postedTitles()).containsExactly("Urgent: Ticket 2");
        assertThat(trail(2)).startsWith(TrailEntry.Outcome.RECEIVED, TrailEntry.Outcome.QUEUED);
    }

    @Test
    void aLongBatchTellsOfEachEventWhetherItWasNew() {
        test.start(watcher());
        List<Integer> ids =
                IntStream.range(0, 25).map(i -> i % 3 == 2 ? i / 2 : i).boxed().toList();

        List<Receipt> receipts = test.runtime()
                .publishAll(ids.stream().map(id -> updated(1).withId("e" + id)).toList());

        assertThat(receipts.stream().map(Receipt::duplicate))
                .containsExactlyElementsOf(IntStream.range(0, 25)
                        .mapToObj(i -> ids.indexOf(ids.get(i)) < i)
                        .toList());
    }

    @Test
    void aFailureOfTheLastStatementUndoesTheTransactionAndSpoilsNoLaterOne() {
        test.start(watcher());
        test.runtime().publish(updated(1).withId("first"));
        place.column("ALTER TABLE wp_trail RENAME COLUMN detail TO hidden");

        assertThatThrownBy(() -> test.runtime().publish(updated(2).withId("second")))
                .isInstanceOf(StoreUnavailableException.class);

        assertThat(place.column("SELECT id FROM wp_events")).containsExactly("first");
        place.column("ALTER TABLE wp_trail RENAME COLUMN hidden TO detail");
        assertThat(test.runtime().publish(updated(2).withId("second")).duplicate())
                .isFalse();
    }

    @Test
    void healthReportsTheDepthAndTheOldestWaitingWork() {
        test.start(watcher().andThen(builder -> builder.workers(0)));
        test.publish(updated(1));
        test.clock().advance(Duration.ofMinutes(5));
        test.publish(updated(2));

        Health health = test.runtime().health();
        assertThat(health.storeUp()).isTrue();
        assertThat(health.queueDepth()).isEqualTo(2);
        assertThat(health.oldestWaiting()).contains(START);

        assertThat(test.restart(watcher()).awaitIdle(Duration.ofMinutes(1))).isTrue();
        assertThat(test.runtime().health().oldestWaiting()).isEmpty();
    }

    @Test
    void retentionRemovesEventsTrailAndTranscriptsInBatchesAndKeepsTags() {
        test.start(watcher().andThen(builder -> builder.retention(Duration.ofDays(1))));
        test.runtime().publishAll(Collections.nCopies(1200, updated(42)));
        test.clock().advance(Duration.ofHours(23));
        test.publish(updated(1).withId("young"));
        assertThat(place.count("wp_events")).isEqualTo(1201);

        test.clock().advance(Duration.ofHours(8));

        assertThat(place.column("SELECT id FROM wp_events")).containsExactly("young");
        assertThat(place.column("SELECT DISTINCT subject FROM wp_trail")).containsExactly("1");
        assertThat(test.runtime().runs().steps(test.runs().get(0).id())).isEmpty();
        assertThat(test.runs().get(0).input()).isEmpty();
        assertThat(test.runtime().runs().steps(test.runs().get(1).id())).isNotEmpty();
        assertThat(test.runtime().tags(42)).containsExactly("watcher/urgent");
    }

    @Test
    void erasingASubjectLeavesNothingOfItAndAllOfTheOthers() throws SQLException {
        test.start(watcher());
        test.run("watcher");
        test.publish(Event.of("ticket_updated", Map.of("ticket", Map.of("id", 42, "text", SECRET))));
        test.publish(updated(1));
        assertThat(everything()).filteredOn(row -> row.contains(SECRET)).hasSizeGreaterThanOrEqualTo(4);

        test.runtime().erase(42);

        assertThat(everything()).noneMatch(row -> row.contains(SECRET) || row.contains("|42|"));
        assertThat(trail(42)).isEmpty();
        assertThat(trail(1)).contains(TrailEntry.Outcome.SENT, TrailEntry.Outcome.RECEIVED);
    }

    @Test
    void erasingATenantLeavesNoRowOfItAndTheOthersAsTheyWere() throws SQLException {
        test.start(watcher());
        test.run("watcher");
        List<String> before = everything();
        TenantScope acme = test.runtime().tenant("acme");
        acme.publish(updated(42));
        acme.memory("watcher").create("op", "/memories/core/a.md", "Remember.");
        test.clock().runDue();
        acme.publish(updated(1));

        acme.eraseTenant();

        assertThat(everything()).containsExactlyInAnyOrderElementsOf(before);
    }

    private <T> T service(Class<T> type) {
        test.start(builder -> {});
        return ((Storage) store).service(type);
    }

    @Nested
    class Ledger extends TagLedgerContract {
        @Override
        protected TagLedger newLedger() {
            return service(TagLedger.class);
        }
    }

    @Nested
    class Memory extends MemoryStoreContract {
        @Override
        protected MemoryStore newStore() {
            return service(MemoryStore.class);
        }
    }

    @Test
    void anEventForATenantThatNoNodeHasServedWakesItsAgents() throws SQLException {
        test.start(watcher());

        try (Connection host = place.dataSource().getConnection()) {
            host.setAutoCommit(false);
            store.publish(host, "newcomer", updated(2));
            host.commit();
        }
        test.clock().runDue();

        assertThat(test.runtime().health().queueDepth()).isZero();
        assertThat(postedTitles()).containsExactly("Urgent: Ticket 2");
    }

    @Test
    void aTenantThatAnotherNodeErasedComesBackWithItsNextEvent() {
        Consumer<RuntimeBuilder> watcher = watcher();
        TenantScope here = test.start(watcher).tenant("acme");
        here.publish(updated(99));
        test.start(watcher).tenant("acme").eraseTenant();

        here.publish(updated(2));
        test.clock().runDue();

        assertThat(postedTitles()).containsExactly("Urgent: Ticket 2");
    }
}
