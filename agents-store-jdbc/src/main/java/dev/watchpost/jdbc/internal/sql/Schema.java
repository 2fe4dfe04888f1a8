package dev.watchpost.jdbc.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.WatchpostException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Creates and migrates the tables. Format n is reached by running {@code schema-n.sql} on format n - 1. */
public record Schema(Dialect dialect, TableNames names) {
    static final int CURRENT = 2;

    private static final Pattern TABLE = Pattern.compile("CREATE TABLE (?:IF NOT EXISTS )?wp_(\\w+)");
    private static final String FORMATS = "CREATE TABLE IF NOT EXISTS wp_format (version INTEGER PRIMARY KEY)";

    public Schema {
        if (dialect == Dialect.SQLITE && !names.schema().isEmpty()) {
            throw new InvalidInputException("prefix", "SQLite has no schemas, so leave out '" + names.schema() + ".'");
        }
    }

    /** Brings the database to the current format. Nodes that start together wait for the first, and then do nothing. */
    public void migrate(Transaction tx, boolean allowed) {
        tx.sql().allowLongStatements();
        tx.lock("schema");
        int found = version(tx.sql());
        if (found > CURRENT && !mayRunBeside(tx.sql(), found)) {
            throw new WatchpostException(
                    "the store has format " + found + " and this version of Watchpost knows only format " + CURRENT
                            + "; upgrade Watchpost on this node");
        }
        if (found < CURRENT && !allowed) {
            throw new WatchpostException("the store has format " + found + " and needs " + CURRENT
                    + "; run the statements of JdbcStore.ddl from version " + found);
        }
        // Creating a schema takes a right on the whole database, even if the schema is there.
        boolean hasSchema = names.schema().isEmpty()
                || tx.sql().exists("SELECT 1 FROM pg_namespace WHERE nspname = ?", names.schema());
        statements(found, !hasSchema).forEach(tx.sql()::update);
    }

    /** Whether the store has tables, which must then need no migration. */
    public boolean isInUse(Transaction tx) {
        int found = version(tx.sql());
        if (found == 0) {
            return false;
        }
        if (found < CURRENT) {
            throw new WatchpostException("the store has format " + found + " and needs " + CURRENT
                    + "; a runtime's start() migrates it, and deployOnStart(false) keeps that from deploying");
        }
        migrate(tx, false);
        return true;
    }

    public String script(int fromVersion) {
        if (fromVersion < 0 || fromVersion > CURRENT) {
            throw new InvalidInputException("fromVersion", "must be from 0 to " + CURRENT);
        }
        return statements(fromVersion, !names.schema().isEmpty()).stream()
                .map(statement -> names.apply(dialect.spell(statement)) + ";\n")
                .collect(Collectors.joining("\n"));
    }

    /** The names of the current format's tables, without their schema. */
    List<String> tables() {
        return TABLE.matcher(String.join("\n", statements(0, false)))
                .results()
                .map(table -> names.prefix() + table.group(1))
                .toList();
    }

    /** A later format says whether this one's nodes may go on, so that an upgrade to it can roll. */
    static boolean mayRunBeside(Sql sql, int format) {
        return sql.exists("SELECT 1 FROM wp_format_rules WHERE version = ? AND oldest_beside <= ?", format, CURRENT);
    }

    int version(Sql sql) {
        boolean exists = dialect == Dialect.SQLITE
                ? sql.exists("SELECT 1 FROM sqlite_master WHERE name = ?", names.prefix() + "format")
                : sql.exists("SELECT 1 WHERE to_regclass(?) IS NOT NULL", names.apply("wp_format"));
        return exists ? (int) sql.number("SELECT max(version) FROM wp_format") : 0;
    }

    private List<String> statements(int fromVersion, boolean createSchema) {
        List<String> statements = new ArrayList<>();
        if (fromVersion == 0) {
            if (createSchema) {
                statements.add("CREATE SCHEMA IF NOT EXISTS \"" + names.schema() + '"');
            }
            statements.add(FORMATS);
        }
        for (int version = fromVersion + 1; version <= CURRENT; version++) {
            Arrays.stream(read(version).replaceAll("(?m)^--.*$", "").split(";", -1))
                    .map(String::strip)
                    .filter(statement -> !statement.isEmpty())
                    .forEach(statements::add);
            statements.add("INSERT INTO wp_format (version) VALUES (" + version + ")");
        }
        return statements;
    }

    private static String read(int version) {
        try (InputStream in =
                requireNonNull(Schema.class.getResourceAsStream("/dev/watchpost/jdbc/schema-" + version + ".sql"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
