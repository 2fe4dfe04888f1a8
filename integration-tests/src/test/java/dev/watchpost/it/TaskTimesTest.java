package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.jdbc.internal.sql.Dialect;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TaskTimesTest {
    @Test
    void threadsOnSqliteDoNotReadEachOthersTimes() {
        List<CompletableFuture<Set<Instant>>> threads = Stream.of(1_000, 2_000)
                .map(millis -> CompletableFuture.supplyAsync(() -> readOften(millis), work -> new Thread(work).start()))
                .toList();

        assertThat(threads.get(0).join()).containsExactly(Instant.ofEpochMilli(1_000));
        assertThat(threads.get(1).join()).containsExactly(Instant.ofEpochMilli(2_000));
    }

    private static Set<Instant> readOften(int millis) {
        Set<Instant> read = new HashSet<>();
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT " + millis + " AS due")) {
            row.next();
            for (int i = 0; i < 100_000; i++) {
                read.add(Dialect.SQLITE.forScheduler().getInstant(row, "due"));
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return read;
    }
}
