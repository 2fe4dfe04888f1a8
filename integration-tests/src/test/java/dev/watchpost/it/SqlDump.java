package dev.watchpost.it;

import static java.util.stream.Collectors.joining;

import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.testsupport.Postgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** A store as plain SQL, which the database alone can load. */
final class SqlDump {
    private static final String PREFIX = "watchpost_";
    private static final Pattern TABLE = Pattern.compile("CREATE TABLE (" + PREFIX + "\\w+)");

    private SqlDump() {}

    /** A database of its own, since a dump names its tables with the default prefix. */
    static Db.Place emptyPlace(Db db, Path folder) {
        if (db == Db.SQLITE) {
            return db.newPlace(folder);
        }
        DataSource source = Postgres.newDatabase();
        return new Db.Place(source, PREFIX, () -> JdbcStore.of(source));
    }

    /** What today's code runs on an empty database. */
    static String schema(Db db) {
        return JdbcStore.ddl(db.name().toLowerCase(Locale.ROOT), PREFIX, 0);
    }

    /** Leaves out the tables that the schema fills itself. */
    static String rows(Db db, Db.Place place) {
        String schema = schema(db);
        return TABLE.matcher(schema)
                .results()
                .map(table -> table.group(1))
                .filter(table -> !schema.contains("INSERT INTO " + table + " "))
                .map(table -> rows(db, place, table))
                .collect(joining());
    }

    static void load(Db.Place place, String script) throws SQLException {
        try (Connection connection = place.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("BEGIN;\n" + script + "COMMIT;");
        }
    }

    private static String rows(Db db, Db.Place place, String table) {
        boolean sqlite = db == Db.SQLITE;
        String described = "SELECT column_name FROM information_schema.columns WHERE table_name = '" + table + "'";
        List<String> columns = place.column(
                sqlite
                        ? "SELECT name FROM pragma_table_info('" + table + "')"
                        : described + " ORDER BY ordinal_position");
        String literals = columns.stream()
                .map(column -> (sqlite ? "quote(" : "quote_nullable(") + column + ")")
                .collect(joining(" || ', ' || "));
        List<String> rows = place.column("SELECT " + literals + " FROM " + table + " ORDER BY " + columns.get(0));
        if (rows.isEmpty()) {
            return "";
        }
        String insert = "INSERT INTO %s (%s)%s VALUES\n(%s);\n"
                .formatted(
                        table,
                        String.join(", ", columns),
                        sqlite ? "" : " OVERRIDING SYSTEM VALUE",
                        String.join("),\n(", rows));
        if (sqlite || place.column(described + " AND is_identity = 'YES'").isEmpty()) {
            return insert;
        }
        String next = place.column("SELECT max(seq) + 1 FROM " + table).get(0);
        return insert + "ALTER TABLE " + table + " ALTER seq RESTART WITH " + next + ";\n";
    }
}
