package dev.watchpost.demo;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.similar.SimilarTickets;
import dev.watchpost.tools.BusinessCalendar;
import dev.watchpost.tools.SqlData;
import dev.watchpost.watch.WatchSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that point the agents at the user's own database, in place of a log. */
final class DataOptions {
    private static final String OPTION = "--data";
    private static final String PASSWORD = "WATCHPOST_DATA_PASSWORD";
    private static final String SQLITE = "jdbc:sqlite:";
    private static final Pattern HOLDS_PASSWORD = Pattern.compile("(?i)[?&;]password=|//[^/?]*:[^/?]*@");
    private static final int CONNECTIONS = 5;

    @Option(
            names = OPTION,
            paramLabel = "URL",
            description =
                    "The JDBC URL of your own PostgreSQL, MySQL, MariaDB or SQLite tickets. The password is read from "
                            + PASSWORD + ".")
    private @Nullable String url;

    @Option(
            names = "--allow",
            paramLabel = "VIEW",
            split = ",",
            description = "A view of --data that agents may read; may be repeated.")
    private List<String> views = new ArrayList<>();

    boolean isGiven() {
        if ((url == null) != views.isEmpty()) {
            throw new InvalidInputException(
                    url == null ? OPTION : "--allow", "is needed with " + (url == null ? "--allow" : OPTION));
        }
        return url != null;
    }

    /** The data; {@code closeLater} is handed what must be closed after the runtime. */
    WatchSource open(Environment environment, BusinessCalendar calendar, Consumer<Runnable> closeLater) {
        HikariDataSource pool = connect(requireNonNull(url).strip(), environment);
        closeLater.accept(pool::close);
        SqlData data = SqlData.readOnly(pool)
                .allow(views.toArray(String[]::new))
                .calendar(calendar)
                .build();
        return SimilarTickets.over(data).build();
    }

    /** No message here repeats the URL. */
    private static HikariDataSource connect(String url, Environment environment) {
        if (HOLDS_PASSWORD.matcher(url).find()) {
            throw new InvalidInputException(
                    OPTION, "must hold no password, since others can see a command line; set " + PASSWORD);
        }
        var pool = new HikariConfig();
        pool.setMaximumPoolSize(CONNECTIONS);
        // MariaDB's driver speaks to MySQL too.
        pool.setJdbcUrl(url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:"));
        Optional.ofNullable(environment.variables().get(PASSWORD)).ifPresent(pool::setPassword);
        if (url.startsWith(SQLITE)) {
            // Read-only, so that a mistyped path is an error and not a new, empty database.
            pool.addDataSourceProperty("open_mode", "1");
            pool.setReadOnly(true);
        }
        try {
            return new HikariDataSource(pool);
        } catch (PoolInitializationException e) {
            throw new InvalidInputException(
                    OPTION,
                    "cannot connect: " + requireNonNullElse(e.getCause(), e).getMessage());
        } catch (RuntimeException e) {
            throw new InvalidInputException(
                    OPTION,
                    "is not a URL such as jdbc:postgresql://host/database?user=name; the others start with jdbc:mysql:, jdbc:mariadb: and "
                            + SQLITE);
        }
    }
}
