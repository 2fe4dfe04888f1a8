package dev.watchpost.tools.internal.sql;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.watch.WatchRequest;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a query through the guard and the sandbox, a few at a time, and turns its rows into JSON. Thread-safe. */
public final class QueryRunner {
    static final int MAX_COLUMNS = 200;

    private static final int MAX_CAUSES = 10;
    private static final Logger LOG = LoggerFactory.getLogger("dev.watchpost.tools.SqlData");

    /** Gives the value of <code>{{business_days_ago N}}</code>. */
    public interface BusinessDays {
        Instant businessDaysAgo(int days, Instant now);
    }

    private interface Work<T> {
        T run(Connection connection, Deadline deadline) throws SQLException;
    }

    private final DataSource dataSource;
    private final SqlGuard guard;
    private final Sandbox sandbox;
    private final Set<String> trustedFunctions;
    private final BusinessDays calendar;
    private final Semaphore permits;

    public QueryRunner(
            DataSource dataSource,
            SqlGuard guard,
            Sandbox sandbox,
            Set<String> trustedFunctions,
            BusinessDays calendar,
            int concurrency) {
        this.dataSource = dataSource;
        this.guard = guard;
        this.sandbox = sandbox;
        this.trustedFunctions = trustedFunctions;
        this.calendar = calendar;
        this.permits = new Semaphore(concurrency, true);
    }

    public void check(String sql) {
        CheckedQuery query = guard.check(sql);
        try (Connection connection = dataSource.getConnection()) {
            checkFunctions(connection, query);
        } catch (SQLException e) {
            throw unavailable(e);
        }
    }

    /** Hands over rows until they end or the receiver answers false, and gives the names of the columns. */
    public List<String> stream(WatchRequest request, Duration limit, Predicate<ObjectNode> receiver) {
        CheckedQuery query = guard.check(request.sql());
        CheckedQuery.JdbcSql jdbc = query.jdbcSql(request);
        return inSandbox(request.tenant(), limit, (connection, deadline) -> {
            checkFunctions(connection, query);
            try (PreparedStatement statement = sandbox.prepare(connection, jdbc.sql())) {
                bind(statement, jdbc.placeholders(), request);
                try (ResultSet rows = statement.executeQuery()) {
                    List<String> columns = columnNames(rows.getMetaData());
                    while (rows.next() && receiver.test(row(rows, columns))) {
                        // PostgreSQL's own timeout starts again with each batch of rows.
                        if (deadline.passed()) {
                            throw timedOut(limit);
                        }
                    }
                    return columns;
                }
            }
        });
    }

    public List<Sandbox.Column> columns(AllowedView view, String tenant, Duration limit) {
        return inSandbox(tenant, limit, (connection, unused) -> sandbox.columns(connection, view));
    }

    private <T> T inSandbox(String tenant, Duration limit, Work<T> work) {
        acquire(limit);
        try (Connection connection = connect()) {
            Deadline deadline = Deadline.after(limit);
            Sandbox.Exit exit = sandbox.enter(connection, tenant, deadline);
            try (exit) {
                return work.run(connection, deadline);
            }
        } catch (SQLException e) {
            SQLException failure = ofDriver(e);
            if (sandbox.isTimeout(failure)) {
                throw timedOut(limit);
            }
            throw sandbox.faultOfQuery(failure)
                    .map(fault -> new WatchpostException("The query failed: " + Text.cut(Text.clean(fault), 500), e))
                    .orElseGet(() -> unavailable(e));
        } finally {
            permits.release();
        }
    }

    private void acquire(Duration limit) {
        try {
            if (!permits.tryAcquire(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new WatchpostException("The query did not run: too many others are running. Try again later.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WatchpostException("The query did not run: it was interrupted.", e);
        }
    }

    private Connection connect() {
        try {
            return dataSource.getConnection();
        } catch (SQLException e) {
            throw unavailable(e);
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

    /** A name that repeats gets a number, so that no value of a row is lost. */
    private static List<String> columnNames(ResultSetMetaData metadata) throws SQLException {
        if (metadata.getColumnCount() > MAX_COLUMNS) {
            throw SqlGuard.refusal("selects more than " + MAX_COLUMNS + " columns");
        }
        Set<String> names = new LinkedHashSet<>();
        for (int column = 1; column <= metadata.getColumnCount(); column++) {
            String label = metadata.getColumnLabel(column);
            String name = label;
            for (int number = 2; !names.add(name); number++) {
                name = label + "_" + number;
            }
        }
        return List.copyOf(names);
    }

    private ObjectNode row(ResultSet rows, List<String> columns) throws SQLException {
        ObjectNode row = Json.object();
        for (int i = 0; i < columns.size(); i++) {
            row.set(columns.get(i), node(sandbox.value(rows, i + 1)));
        }
        return row;
    }

    private static JsonNode node(@Nullable Object value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value == null) {
            return nodes.nullNode();
        } else if (value instanceof Boolean flag) {
            return nodes.booleanNode(flag);
        } else if (value instanceof BigDecimal decimal) {
            return nodes.numberNode(decimal);
        } else if (value instanceof Double || value instanceof Float) {
            return nodes.numberNode(Double.parseDouble(value.toString()));
        } else if (value instanceof Number number) {
            // As a parser would read it back, so that a row equals its stored copy.
            return number.longValue() == number.intValue()
                    ? nodes.numberNode(number.intValue())
                    : nodes.numberNode(number.longValue());
        }
        return nodes.textNode(
                value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : Text.clean(value.toString()));
    }

    private static WatchpostException timedOut(Duration limit) {
        return new WatchpostException(
                "The query was stopped at its time limit of " + limit.toMillis() + " ms. Make it narrower or simpler.");
    }

    /** A pool may wrap the driver's exception in one that has no code, as DBCP's statement cache does. */
    private static SQLException ofDriver(SQLException thrown) {
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
            if (cause instanceof SQLException coded && (coded.getSQLState() != null || coded.getErrorCode() != 0)) {
                return coded;
            }
            cause = cause.getCause();
        }
        return thrown;
    }

    private static WatchpostException unavailable(SQLException cause) {
        SQLException failure = ofDriver(cause);
        String code = requireNonNullElse(failure.getSQLState(), String.valueOf(failure.getErrorCode()));
        LOG.warn("The agents' database failed with code {}", code);
        return new WatchpostException(
                "The database could not answer (code " + code + "). The query is not at fault.", cause);
    }
}
