package dev.watchpost.tools.internal.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.UnreadableRow;
import dev.watchpost.watch.WatchRequest;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import javax.sql.DataSource;

/** Takes a query through the guard and the sandbox, a few at a time, and turns its rows into JSON. Thread-safe. */
public final class QueryRunner {
    /** How long after a query's limit a silent server is given up on. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    /** No further query of a batch starts after the first of these, and the batch ends at the second. */
    private static final Duration BATCH_TIME = Duration.ofMillis(250);

    private static final Duration BATCH_LIMIT = Duration.ofSeconds(2);

    private static final Duration CHECK_LIMIT = Duration.ofSeconds(30);

    /** Gives the value of <code>{{business_days_ago N}}</code>. */
    public interface BusinessDays {
        Instant businessDaysAgo(int days, Instant now);
    }

    private interface Work<T> {
        T run(Connection connection, Deadline deadline) throws SQLException;
    }

    private interface Reading {
        ObjectNode read(RowReader reader, ResultSet rows) throws SQLException;
    }

    private final DataSource dataSource;
    private final Pooler pooler;
    private final SqlGuard guard;
    private final Sandbox sandbox;
    private final Set<String> trustedFunctions;
    private final BusinessDays calendar;
    private final QueryTurns turns;

    public QueryRunner(
            DataSource dataSource,
            Pooler pooler,
            SqlGuard guard,
            Sandbox sandbox,
            Set<String> trustedFunctions,
            BusinessDays calendar,
            int concurrency) {
        this.dataSource = dataSource;
        this.pooler = pooler;
        this.guard = guard;
        this.sandbox = sandbox;
        this.trustedFunctions = trustedFunctions;
        this.calendar = calendar;
        this.turns = new QueryTurns(concurrency);
    }

    public void check(String sql) {
        CheckedQuery query = guard.check(sql);
        connected(CHECK_LIMIT, (connection, unused) -> {
            checkFunctions(connection, query);
            return query;
        });
    }

    /** Hands over rows until they end or the receiver answers false, and gives the names of the columns. */
    public List<String> stream(WatchRequest request, Duration limit, Predicate<ObjectNode> receiver) {
        return stream(request, limit, RowReader::read, (unused, row) -> receiver.test(row));
    }

    /**
     * Like {@link #stream}, but a row that is too large or cannot be read comes as an {@link UnreadableRow}. The database
     * refuses a large row by ending the whole query. Only then is the query run again in a slower form that measures each
     * row, for the subjects that have not come yet.
     */
    public void watch(WatchRequest request, Duration limit, Predicate<ObjectNode> receiver) {
        Set<JsonNode> handedOver = new HashSet<>();
        try {
            stream(request, limit, RowReader::readOrName, (reader, row) -> {
                handedOver.add(reader.subjectOf(row));
                return receiver.test(row);
            });
        } catch (WatchpostException e) {
            boolean oversize =
                    e.getCause() instanceof SQLException cause && sandbox.isOversize(SqlFaults.ofDriver(cause));
            if (!oversize || !streamMeasured(request, limit, handedOver, receiver)) {
                throw e;
            }
        }
    }

    /** Runs requests for one query and tenant in one sandbox, as one statement, and says how many it got through. */
    public int streamEach(List<WatchRequest> requests, Duration limit, BiPredicate<WatchRequest, ObjectNode> receiver) {
        WatchRequest first = requests.get(0);
        CheckedQuery query = guard.check(first.sql());
        CheckedQuery.JdbcSql jdbc = query.jdbcSql(first);
        List<WatchRequest> alike = requests.stream()
                .takeWhile(request -> request.sql().equals(first.sql())
                        && request.tenant().equals(first.tenant())
                        && request.subject().isPresent() == first.subject().isPresent())
                .toList();
        return inSandbox(first.tenant(), Collections.min(List.of(limit, BATCH_LIMIT)), (connection, deadline) -> {
            Deadline enough = Deadline.after(BATCH_TIME);
            checkFunctions(connection, query);
            try (PreparedStatement statement = sandbox.prepare(connection, jdbc.sql())) {
                int done = 0;
                do {
                    WatchRequest request = alike.get(done++);
                    bind(statement, jdbc.placeholders(), request);
                    try (ResultSet rows = statement.executeQuery()) {
                        RowReader reader = rows.next() ? new RowReader(sandbox, rows.getMetaData()) : null;
                        while (reader != null && receiver.test(request, reader.readOrName(rows)) && rows.next()) {
                            checkTime(deadline);
                        }
                    }
                } while (done < alike.size() && !enough.passed());
                return done;
            }
        });
    }

    private List<String> stream(
            WatchRequest request, Duration limit, Reading reading, BiPredicate<RowReader, ObjectNode> receiver) {
        CheckedQuery query = guard.check(request.sql());
        CheckedQuery.JdbcSql jdbc = query.jdbcSql(request);
        List<String> columns = new ArrayList<>();
        try {
            return inSandbox(request.tenant(), limit, (connection, deadline) -> {
                checkFunctions(connection, query);
                try (PreparedStatement statement = sandbox.prepare(connection, jdbc.sql())) {
                    bind(statement, jdbc.placeholders(), request);
                    ResultSet rows = statement.executeQuery();
                    Sandbox.Exit closing = () -> sandbox.close(connection, rows);
                    try (closing) {
                        RowReader reader = new RowReader(sandbox, rows.getMetaData());
                        columns.addAll(reader.columns);
                        while (rows.next() && receiver.test(reader, reading.read(reader, rows))) {
                            checkTime(deadline);
                        }
                        return columns;
                    }
                }
            });
        } catch (Sandbox.ConnectionDropped afterTheLastRowWanted) {
            return columns;
        }
    }

    /** Says whether it could: without subjects, rows can be neither named nor told from those that have come. */
    private boolean streamMeasured(
            WatchRequest request, Duration limit, Set<JsonNode> handedOver, Predicate<ObjectNode> receiver) {
        CheckedQuery.JdbcSql jdbc = guard.check(request.sql()).jdbcSql(request);
        return inSandbox(request.tenant(), limit, (connection, deadline) -> {
            RowReader reader;
            try (PreparedStatement plain = sandbox.prepare(connection, jdbc.sql())) {
                bind(plain, jdbc.placeholders(), request);
                reader = new RowReader(sandbox, plain.getMetaData());
            }
            if (reader.subjectColumn == 0) {
                return false;
            }
            try (PreparedStatement statement =
                    sandbox.prepareMeasured(connection, jdbc.sql(), reader.columns.size(), reader.subjectColumn)) {
                bind(statement, jdbc.placeholders(), request);
                try (ResultSet rows = statement.executeQuery()) {
                    for (boolean more = true; more && rows.next(); checkTime(deadline)) {
                        ObjectNode row = reader.readMeasured(rows);
                        more = handedOver.contains(reader.subjectOf(row)) || receiver.test(row);
                    }
                    return true;
                }
            }
        });
    }

    /** PostgreSQL's own timeout starts again with each batch of rows. */
    private static void checkTime(Deadline deadline) {
        if (deadline.passed()) {
            throw SqlFaults.timedOut(deadline.limit());
        }
    }

    public List<Sandbox.Column> columns(AllowedView view, String tenant, Duration limit) {
        return inSandbox(tenant, limit, (connection, unused) -> sandbox.columns(connection, view));
    }

    /** The same for no tenant, as when a definition is checked. */
    public List<Sandbox.Column> columns(AllowedView view) {
        return connected(CHECK_LIMIT, (connection, unused) -> sandbox.columns(connection, view));
    }

    private <T> T inSandbox(String tenant, Duration limit, Work<T> work) {
        Deadline turn = turns.take(limit, limit.plus(GRACE));
        try {
            return connected(limit, (connection, deadline) -> {
                Sandbox.Exit exit = sandbox.enter(connection, tenant, deadline);
                try (exit) {
                    return work.run(connection, deadline);
                }
            });
        } finally {
            turns.giveBack(turn);
        }
    }

    /** The server keeps the limit itself. The network time-out is for a server that has gone without a word. */
    private <T> T connected(Duration limit, Work<T> work) {
        try (Connection connection = connect()) {
            int hostsTimeout = connection.getNetworkTimeout();
            connection.setNetworkTimeout(Runnable::run, (int) limit.plus(GRACE).toMillis());
            Sandbox.Exit restore = () -> connection.setNetworkTimeout(Runnable::run, hostsTimeout);
            try (restore) {
                Sandbox.Exit pooled = pooler.allowFor(connection);
                try (pooled) {
                    return work.run(connection, Deadline.after(limit));
                }
            }
        } catch (SQLException e) {
            throw SqlFaults.ofQuery(e, sandbox, limit);
        }
    }

    private Connection connect() {
        try {
            return dataSource.getConnection();
        } catch (SQLException e) {
            throw SqlFaults.ofConnecting(e);
        }
    }

    private void checkFunctions(Connection connection, CheckedQuery query) throws SQLException {
        for (String function : sandbox.unsafeFunctions(connection, query)) {
            if (!trustedFunctions.contains(function)) {
                throw SqlGuard.refusal("uses the function " + Text.cut(function, 100) + ", which is not allowed");
            }
        }
    }

    private void bind(PreparedStatement statement, List<SqlToken> placeholders, WatchRequest request)
            throws SQLException {
        int index = 1;
        for (SqlToken placeholder : placeholders) {
            switch (placeholder.kind()) {
                case NOW -> sandbox.bindInstant(statement, index++, request.now());
                case TIME_AGO ->
                    sandbox.bindInstant(
                            statement,
                            index++,
                            request.now().minus(Duration.ofMinutes(Long.parseLong(placeholder.text()))));
                case TENANT -> sandbox.bindTenant(statement, index++, request.tenant());
                case SUBJECT -> sandbox.bindSubjectValue(statement, index++, subjectOf(request));
                case BUSINESS_DAYS_AGO ->
                    sandbox.bindInstant(
                            statement,
                            index++,
                            calendar.businessDaysAgo(Integer.parseInt(placeholder.text()), request.now()));
                default -> index += sandbox.bindSubject(statement, index, subjectOf(request));
            }
        }
    }

    private static String subjectOf(WatchRequest request) {
        return request.subject()
                .orElseThrow(() -> SqlGuard.refusal(
                        "uses :subject on a scan, which has none. {{subject column}} is true on a scan"));
    }
}
