package dev.watchpost.jdbc.internal.sql;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.doctor.Checkup;
import dev.watchpost.internal.PoolSize;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;

/** Checks that a database can hold the store, by reading alone. */
public final class StoreCheck {
    private static final int OLDEST_SUPPORTED_POSTGRESQL = 14;
    /** Heartbeats, delivery, intake and a run each want a connection at once. */
    private static final int SMALLEST_POOL = 4;

    private final Database database;
    private final Schema schema;
    private final boolean migrates;
    private final Checkup checkup;

    public StoreCheck(Database database, boolean migrates, Checkup checkup) {
        this.database = database;
        this.schema = new Schema(database.dialect, database.names);
        this.migrates = migrates;
        this.checkup = checkup;
    }

    public void run() {
        database.autoCommit(tx -> {
            if (database.dialect == Dialect.SQLITE) {
                checkup.ok("SQLite " + value(tx.sql(), "sqlite_version()") + ", which serves one process");
                checkFormat(tx.sql());
            } else {
                checkServer(tx.sql());
                if (mayUseTables(tx.sql())) {
                    checkRightToMigrate(tx.sql(), checkFormat(tx.sql()));
                }
            }
            return true;
        });
        if (database.dialect == Dialect.POSTGRESQL) {
            checkPool();
        }
    }

    private void checkServer(Sql sql) {
        String version = "PostgreSQL " + setting(sql, "server_version");
        if (Integer.parseInt(setting(sql, "server_version_num")) / 10_000 < OLDEST_SUPPORTED_POSTGRESQL) {
            checkup.warn(version + " has not been tried", "upgrade to " + OLDEST_SUPPORTED_POSTGRESQL + " or later");
        } else {
            checkup.ok(version + ", as the role " + value(sql, "current_user"));
        }
        if (setting(sql, "transaction_read_only").equals("on")) {
            checkup.fail(
                    "the connection is read-only", "connect to the primary, with default_transaction_read_only off");
        }
        if (!setting(sql, "server_encoding").equals("UTF8")) {
            checkup.warn(
                    "the database is in " + setting(sql, "server_encoding") + ", so some text cannot be stored",
                    "use a database whose encoding is UTF8");
        }
        for (String durability : List.of("fsync", "synchronous_commit")) {
            if (setting(sql, durability).equals("off")) {
                checkup.warn(
                        durability + " is off, so a crash of the server can lose an event or repeat an alert",
                        "set " + durability + " = on");
            }
        }
    }

    /** Notes the format, and gives it. */
    private int checkFormat(Sql sql) {
        int found = schema.version(sql);
        String state = found == 0 ? "there are no tables yet" : "the tables have format " + found;
        if (found > Schema.CURRENT && !Schema.mayRunBeside(sql, found)) {
            checkup.fail(state + ", and this version knows only format " + Schema.CURRENT, "upgrade Watchpost");
        } else if (found >= Schema.CURRENT) {
            checkup.ok(state + ", which this version can use");
        } else if (!migrates) {
            checkup.fail(
                    state + ", and migrations are off", "run the statements of JdbcStore.ddl from version " + found);
        } else if (found == 0) {
            checkup.ok(state + "; start() will create them");
        } else {
            checkup.warn(
                    state + "; start() will upgrade them to " + Schema.CURRENT + " for good",
                    "make a backup, and stop the older nodes first");
        }
        return found;
    }

    private boolean mayUseTables(Sql sql) {
        if (sql.exists(
                "SELECT 1 FROM pg_namespace WHERE nspname = ? AND NOT has_schema_privilege(oid, 'USAGE')",
                schemaName(sql))) {
            checkup.fail(
                    "the role may not use the schema " + schemaName(sql), "GRANT USAGE ON SCHEMA " + schemaName(sql));
            return false;
        }
        List<String> denied = tablesWhere(sql, """
                NOT (has_table_privilege(c.oid, 'SELECT') AND has_table_privilege(c.oid, 'INSERT')
                     AND has_table_privilege(c.oid, 'UPDATE') AND has_table_privilege(c.oid, 'DELETE'))""");
        if (!denied.isEmpty()) {
            checkup.fail(
                    "the role lacks rights on " + String.join(", ", denied),
                    "GRANT SELECT, INSERT, UPDATE, DELETE on these tables");
        }
        return denied.isEmpty();
    }

    private void checkRightToMigrate(Sql sql, int format) {
        if (migrates && format < Schema.CURRENT) {
            String name = schemaName(sql);
            boolean mayCreate = sql.first(
                            "SELECT has_schema_privilege(oid, 'CREATE') AS may FROM pg_namespace WHERE nspname = ?",
                            row -> row.flag("may"),
                            name)
                    .orElseGet(() -> !name.isEmpty()
                            && sql.exists("SELECT 1 WHERE has_database_privilege(current_database(), 'CREATE')"));
            String byHand = ", or have JdbcStore.ddl run by hand";
            if (!mayCreate) {
                checkup.fail(
                        "the role may not create tables in the schema '" + name + "'",
                        "create the schema and GRANT CREATE on it" + byHand);
                return;
            }
            if (!tablesWhere(sql, "NOT pg_has_role(c.relowner, 'USAGE')").isEmpty()) {
                checkup.fail("the upgrade alters tables that another role owns", "start once as their owner" + byHand);
                return;
            }
        }
        checkup.ok("the role has the rights that the store needs");
    }

    private void checkPool() {
        try {
            boolean pooler = BehindPooler.hasPooler(database.dataSource);
            checkup.ok(
                    pooler
                            ? "a pooler stands in front, so no statement will be prepared on the server"
                            : "no pooler stands in front");
            int size = PoolSize.of(hostsPool()).orElse(0);
            if (size >= SMALLEST_POOL) {
                checkup.ok("the pool has " + size + " connections");
            } else if (size > 0) {
                checkup.warn(
                        "the pool has only " + size + " connections, so a busy node may miss heartbeats",
                        "raise it to " + SMALLEST_POOL + " or more; 10 serves most hosts");
            } else if (!pooler) {
                checkConnectionsAreKept();
            }
        } catch (SQLException e) {
            throw Database.unavailable(e);
        }
    }

    /** The store's own wrappers pass this on to the host's data source. */
    private DataSource hostsPool() {
        try {
            return requireNonNullElse(database.dataSource.unwrap(DataSource.class), database.dataSource);
        } catch (SQLException | UnsupportedOperationException e) {
            return database.dataSource;
        }
    }

    /** A pool behind a wrapper does not tell its size, but hands out the same few connections again. */
    private void checkConnectionsAreKept() {
        boolean kept = database.autoCommit(tx -> tx.sql().number("SELECT pg_backend_pid()"))
                .equals(database.autoCommit(tx -> tx.sql().number("SELECT pg_backend_pid()")));
        if (kept) {
            checkup.ok("connections are pooled, in a pool that does not tell its size");
        } else {
            checkup.warn(
                    "the data source may open a new connection for each transaction", "pass a pool, such as HikariCP");
        }
    }

    /** The store's own tables that meet the condition. A host's table may share their prefix. */
    private List<String> tablesWhere(Sql sql, String condition) {
        return sql.list(
                "SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
                        + " WHERE nspname = ? AND relname {in list} AND " + condition + " ORDER BY relname",
                row -> row.text("relname"),
                schemaName(sql),
                schema.tables());
    }

    private String schemaName(Sql sql) {
        String named = database.names.schema();
        return named.isEmpty() ? value(sql, "coalesce(current_schema(), '')") : named;
    }

    private static String setting(Sql sql, String name) {
        return value(sql, "current_setting('" + name + "')");
    }

    private static String value(Sql sql, String expression) {
        return sql.first("SELECT " + expression + " AS found", row -> row.text("found"))
                .orElseThrow();
    }
}
