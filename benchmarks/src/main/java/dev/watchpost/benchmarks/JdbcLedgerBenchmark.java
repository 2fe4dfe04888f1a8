package dev.watchpost.benchmarks;

import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.store.internal.Storage;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntPredicate;
import javax.sql.DataSource;

/** First claims a second on PostgreSQL, beside the bare statement on the same table, in alternating rounds. */
final class JdbcLedgerBenchmark {
    private static final int THREADS = 2;
    private static final int WARM_UP_ROUNDS = 5;
    private static final String TAG = "auditor/stale-10bd";

    private JdbcLedgerBenchmark() {}

    static Map<String, Figure> measure(boolean smoke) throws IOException {
        int rounds = smoke ? 1 : 25;
        int claims = smoke ? 20 : 2000;
        try (Server server = new Server()) {
            DataSource pool = server.newDatabase(THREADS);
            Storage storage = (Storage) JdbcStore.of(pool);
            storage.open(InstantSource.system(), Duration.ofSeconds(16));
            TagLedger ledger = storage.service(TagLedger.class);
            IntPredicate ours = number -> ledger.claim(
                            new TagKey("ours", "INC" + number, TAG),
                            UUID.randomUUID().toString(),
                            Instant.now())
                    .granted();
            IntPredicate bare = number -> insert(pool, number);
            for (int number : List.of(-1, -2, -1, -3, -2)) {
                Checks.same("a claim", bare.test(number), ours.test(number));
            }
            List<Double> ourRates = new ArrayList<>();
            List<Double> bareRates = new ArrayList<>();
            for (int round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
                ourRates.add(rate(ours, round * claims, claims));
                bareRates.add(rate(bare, round * claims, claims));
            }
            storage.release();
            Figure ourRate = afterWarmUp(ourRates);
            return Map.of(
                    "ledger.jdbc", ourRate.over(afterWarmUp(bareRates)), "ledger.jdbc.watchpost.per_second", ourRate);
        }
    }

    private static Figure afterWarmUp(List<Double> rates) {
        return Figure.mean(rates.subList(WARM_UP_ROUNDS, rates.size()), rate -> rate);
    }

    private static double rate(IntPredicate claim, int first, int count) {
        long start = System.nanoTime();
        Threads.share(THREADS, count, index -> Checks.same("a first claim", true, claim.test(first + index)));
        return count * 1e9 / (System.nanoTime() - start);
    }

    private static boolean insert(DataSource pool, int number) {
        try (Connection connection = pool.getConnection();
                PreparedStatement insert = connection.prepareStatement(
                        "INSERT INTO watchpost_claims (tenant, subject, tag, owner, claimed_at) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING")) {
            insert.setString(1, "bare");
            insert.setString(2, "INC" + number);
            insert.setString(3, TAG);
            insert.setString(4, UUID.randomUUID().toString());
            insert.setLong(5, Instant.now().toEpochMilli());
            return insert.executeUpdate() == 1;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
