package dev.watchpost.demo;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import dev.watchpost.AgentRuntime;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that says where the library keeps its state. */
final class StateOptions {
    private static final String OPTION = "--state";
    private static final String FILE = "watchpost.db";
    private static final String SQLITE = "jdbc:sqlite:";

    @Option(
            names = OPTION,
            paramLabel = "DIR|URL",
            description = "A folder, or a JDBC URL, for the library's state. Default: a temporary folder.")
    private @Nullable String place;

    boolean isNamed() {
        return place != null;
    }

    /** Whether it names an SQLite state that is not there, which {@link #store} would make. */
    boolean isMissing() {
        if (place == null || place.contains("://") || (place.startsWith("jdbc:") && !place.startsWith(SQLITE))) {
            return false;
        }
        return !Files.exists(
                place.startsWith(SQLITE) ? Path.of(place.substring(SQLITE.length())) : Path.of(place, FILE));
    }

    /** The store; {@code closeLater} is handed what must be closed after the runtime. */
    Store store(Consumer<Runnable> closeLater) {
        if (place == null) {
            return JdbcStore.temporary();
        }
        if (place.startsWith(SQLITE)) {
            return JdbcStore.sqlite(Path.of(place.substring(SQLITE.length())));
        }
        if (place.startsWith("jdbc:postgresql:")) {
            HikariDataSource pool = connect(place);
            closeLater.accept(pool::close);
            return JdbcStore.of(pool);
        }
        if (place.startsWith("jdbc:") || place.contains("://")) {
            throw new InvalidInputException(OPTION, "a URL must start with jdbc:postgresql: or " + SQLITE);
        }
        try {
            return JdbcStore.sqlite(Files.createDirectories(Path.of(place)).resolve(FILE));
        } catch (IOException e) {
            throw new InvalidInputException(OPTION, place + " is not a folder, and cannot be made one");
        }
    }

    /** Reads the state through a runtime that has no agents and does no work. */
    <T> T read(Function<AgentRuntime, T> reader) {
        Deque<Runnable> toClose = new ArrayDeque<>();
        try (AgentRuntime runtime = AgentRuntime.builder()
                .store(store(toClose::push))
                .notifier(new TerminalNotifier())
                .workers(0)
                .build()) {
            runtime.start();
            return reader.apply(runtime);
        } finally {
            toClose.forEach(Runnable::run);
        }
    }

    /** No message here repeats the URL, which may hold a password. */
    private static HikariDataSource connect(String url) {
        var pool = new HikariConfig();
        pool.setJdbcUrl(url);
        try {
            return new HikariDataSource(pool);
        } catch (PoolInitializationException e) {
            throw new InvalidInputException(
                    OPTION,
                    "cannot connect: " + requireNonNullElse(e.getCause(), e).getMessage());
        } catch (RuntimeException e) {
            throw new InvalidInputException(
                    OPTION, "is not a URL such as jdbc:postgresql://host:5432/database?user=name");
        }
    }
}
