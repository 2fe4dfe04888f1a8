package dev.watchpost.tools;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.doctor.Checkable;
import dev.watchpost.doctor.Checkup;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.tool.Tool;
import dev.watchpost.tools.internal.poll.PollTrigger;
import dev.watchpost.tools.internal.sql.AllowedView;
import dev.watchpost.tools.internal.sql.DataCheck;
import dev.watchpost.tools.internal.sql.Dialect;
import dev.watchpost.tools.internal.sql.MySqlGrants;
import dev.watchpost.tools.internal.sql.MySqlSandbox;
import dev.watchpost.tools.internal.sql.Pooler;
import dev.watchpost.tools.internal.sql.PostgresSandbox;
import dev.watchpost.tools.internal.sql.QueryRunner;
import dev.watchpost.tools.internal.sql.Sandbox;
import dev.watchpost.tools.internal.sql.SqlGuard;
import dev.watchpost.tools.internal.sql.SqliteSandbox;
import dev.watchpost.trigger.TriggerKind;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The host's SQLite, PostgreSQL, MySQL or MariaDB data, as agents may read it: through watch queries and the tools {@code query_data}
 * and {@code get_schema}. The database enforces read-only, and a parser allows only one SELECT over the allowed views.
 * A pooled connection goes back as it came. Thread-safe.
 *
 * <p>Every query may use {@code :now}, {@code :tenant}, <code>{{subject column}}</code>, <code>{{epoch time}}</code>,
 * and <code>{{business_days_ago N}}</code> and the same with {@code days}, {@code hours} or {@code minutes}. The data also
 * brings the kind of trigger {@code poll}.
 *
 * <p>In a result, a repeated column name gets a number, as in {@code id_2}, a binary value comes as hex, and a {@code
 * timestamptz} as a UTC instant. A SQLite progress handler of the host's own is lost from a pooled connection, because
 * the driver cannot read it back.
 */
public final class SqlData implements WatchSource, Checkable {
    private static final Logger LOG = LoggerFactory.getLogger(SqlData.class);

    /** Tells PostgreSQL whose rows a query may see, for row-level security. */
    @FunctionalInterface
    public interface TenantBinder {
        /**
         * Runs before each query, inside its read-only transaction, and must not end it. Use {@code set_config(name,
         * value, true)} or {@code SET LOCAL ROLE}. If this throws, the query does not run.
         */
        void bind(Connection connection, String tenant) throws SQLException;
    }

    private final QueryRunner runner;
    private final Duration watchTimeLimit;
    private final List<Tool> tools;
    private final DataCheck dataCheck;
    private final TriggerKind poll;

    private SqlData(Builder builder, Dialect dialect, Sandbox sandbox, Pooler pooler, List<AllowedView> views) {
        runner = new QueryRunner(
                builder.dataSource,
                pooler,
                new SqlGuard(dialect, views),
                sandbox,
                Set.copyOf(builder.functions),
                builder.calendar::businessDaysAgo,
                builder.maxConcurrentQueries);
        watchTimeLimit = builder.watchTimeLimit;
        dataCheck = new DataCheck(
                builder.dataSource, dialect, pooler, views, runner, builder.maxConcurrentQueries, builder.timeLimit);
        poll = new PollTrigger(runner, dialect, builder.timeLimit);
        QueryPage.Caps caps = new QueryPage.Caps(builder.maxRows, builder.maxBytes);
        tools = List.of(
                new QueryTool(runner, caps, builder.timeLimit).tool(dialect, views),
                new SchemaTool(runner, dialect, views, List.copyOf(builder.descriptions), builder.timeLimit).tool());
    }

    /** Starts with nothing allowed. On SQLite, keep this data in another file than Watchpost's own state. */
    public static Builder readOnly(DataSource dataSource) {
        return new Builder(requireNonNull(dataSource, "dataSource"));
    }

    @Override
    public List<Tool> tools() {
        return tools;
    }

    @Override
    public Map<String, TriggerKind> triggerKinds() {
        return Map.of("poll", poll);
    }

    @Override
    public void check(String sql) {
        runner.check(sql);
    }

    @Override
    public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
        runner.watch(request, watchTimeLimit, receiver);
    }

    @Override
    public int streamEach(List<WatchRequest> requests, BiPredicate<WatchRequest, ObjectNode> receiver) {
        return runner.streamEach(requests, watchTimeLimit, receiver);
    }

    @Override
    public List<String> columns(WatchRequest request) {
        return runner.stream(request, watchTimeLimit, row -> false);
    }

    @Override
    public void checkUp(Checkup checkup) {
        dataCheck.checkUp(checkup);
    }

    /** Says what may be read, and within what limits. Not thread-safe. */
    public static final class Builder {
        private final DataSource dataSource;
        private final Set<String> views = new LinkedHashSet<>();
        private final Set<String> functions = new HashSet<>();
        private final List<SchemaTool.Description> descriptions = new ArrayList<>();
        private BusinessCalendar calendar = BusinessCalendar.of(ZoneOffset.UTC);
        private @Nullable TenantBinder tenantBinder;
        private int maxRows = 200;
        private int maxBytes = 64_000;
        private int maxConcurrentQueries = 4;
        private Duration timeLimit = Duration.ofSeconds(10);
        private Duration watchTimeLimit = Duration.ofMinutes(2);

        private Builder(DataSource dataSource) {
            this.dataSource = dataSource;
        }

        /** Adds views or tables, spelled as queries will spell them: {@code tickets} or {@code support.tickets}. */
        public Builder allow(String... views) {
            this.views.addAll(List.of(views));
            return this;
        }

        /**
         * Adds functions that would be refused, such as the host's own on PostgreSQL, by {@code name} or {@code
         * schema.name} as the catalog spells them. A model can call them with any arguments.
         */
        public Builder allowFunctions(String... functions) {
            this.functions.addAll(List.of(functions));
            return this;
        }

        /** Tells the model what an allowed view holds. */
        public Builder describe(String view, String description) {
            return describe(view, "", description);
        }

        /** Tells the model what a column means and which values it takes. */
        public Builder describe(String view, String column, String description) {
            descriptions.add(new SchemaTool.Description(view.strip(), column.strip(), description));
            return this;
        }

        /** The calendar of <code>{{business_days_ago N}}</code>. By default Monday to Friday in UTC. */
        public Builder calendar(BusinessCalendar calendar) {
            this.calendar = requireNonNull(calendar, "calendar");
            return this;
        }

        /** On PostgreSQL, binds each query to its run's tenant. By default nothing keeps tenants' rows apart. */
        public Builder bindTenant(TenantBinder binder) {
            tenantBinder = requireNonNull(binder, "binder");
            return this;
        }

        /** The most rows of a {@code query_data} result. By default 200. Watch queries have no cap. */
        public Builder maxRows(int rows) {
            maxRows = atLeast(1, rows, "maxRows");
            return this;
        }

        /** The most UTF-8 bytes of a {@code query_data} result. By default 64,000; the agent's own limit applies too. */
        public Builder maxBytes(int bytes) {
            maxBytes = atLeast(1_000, bytes, "maxBytes");
            return this;
        }

        /**
         * How many queries may run at once. By default 4. If the ledger shares the pool, keep this below the pool's
         * size: tags are looked up while a query holds its connection.
         */
        public Builder maxConcurrentQueries(int queries) {
            maxConcurrentQueries = atLeast(1, queries, "maxConcurrentQueries");
            return this;
        }

        /** How long a model's query may take, and wait for its turn. By default 10 seconds. */
        public Builder timeLimit(Duration limit) {
            timeLimit = checked(limit, "timeLimit");
            return this;
        }

        /** How long a watch query may take, its receiver included, and wait for its turn. By default 2 minutes. */
        public Builder watchTimeLimit(Duration limit) {
            watchTimeLimit = checked(limit, "watchTimeLimit");
            return this;
        }

        /**
         * Connects once, to learn which database it is. Logs a warning for an allowed view that does not exist yet, and
         * for a role that can write.
         *
         * @throws InvalidInputException if a setting is wrong, the database is of another make, or a MySQL user has the FILE privilege
         * @throws WatchpostException if the database cannot be reached
         */
        public SqlData build() {
            if (views.isEmpty()) {
                throw new InvalidInputException("allow", "name at least one view that agents may read");
            }
            for (SchemaTool.Description description : descriptions) {
                if (views.stream().map(String::strip).noneMatch(description.view()::equalsIgnoreCase)) {
                    throw new InvalidInputException("describe", "'" + description.view() + "' is not an allowed view");
                }
            }
            try (Connection connection = dataSource.getConnection()) {
                Dialect dialect = Dialect.of(connection.getMetaData().getDatabaseProductName());
                Sandbox sandbox = sandbox(dialect, connection);
                List<AllowedView> allowed = views.stream()
                        .map(view -> AllowedView.parse(view, dialect))
                        .toList();
                Pooler pooler = Pooler.before(connection);
                Sandbox.Exit pooled = pooler.allowFor(connection);
                try (pooled) {
                    for (AllowedView view : allowed) {
                        if (sandbox.columns(connection, view).isEmpty()) {
                            LOG.warn(
                                    "Agents are allowed to read {}, but the database has no such view",
                                    view.spelling());
                        }
                    }
                    if (dialect == Dialect.POSTGRESQL && PostgresSandbox.roleCanWrite(connection)) {
                        LOG.warn(
                                "The role that agents query with can write. Give them one that can only read the allowed views");
                    }
                }
                if (dialect.isMySql()) {
                    check(MySqlGrants.of(connection), allowed);
                }
                return new SqlData(this, dialect, sandbox, pooler, allowed);
            } catch (SQLException e) {
                throw new WatchpostException("cannot read the database that agents are to query", e);
            }
        }

        private Sandbox sandbox(Dialect dialect, Connection connection) throws SQLException {
            if (dialect == Dialect.POSTGRESQL) {
                return new PostgresSandbox(
                        tenantBinder == null ? (unusedConnection, unusedTenant) -> {} : tenantBinder::bind);
            }
            if (tenantBinder != null) {
                throw new InvalidInputException(
                        "bindTenant", "needs PostgreSQL: " + dialect.product() + " has no row-level security");
            }
            return dialect.isMySql() ? new MySqlSandbox(connection) : new SqliteSandbox();
        }

        private static void check(MySqlGrants grants, List<AllowedView> allowed) {
            if (grants.reachFiles()) {
                throw new InvalidInputException(
                        "dataSource",
                        "connects as a user who may read and write the server's files. Give agents a user of their own,"
                                + " with nothing but GRANT SELECT on the allowed views");
            }
            if (grants.goBeyondReading(allowed)) {
                LOG.warn(
                        "The user that agents query as can do more than read the allowed views. Give them one who cannot");
            }
        }

        private static int atLeast(int least, int value, String setting) {
            if (value < least) {
                throw new InvalidInputException(setting, "must be at least " + least);
            }
            return value;
        }

        private static Duration checked(Duration limit, String setting) {
            if (limit.compareTo(Duration.ofMillis(1)) < 0 || limit.compareTo(Duration.ofDays(1)) > 0) {
                throw new InvalidInputException(setting, "must be from a millisecond to a day");
            }
            return limit;
        }
    }
}
