package dev.watchpost.tools.internal.sql;

import dev.watchpost.error.InvalidInputException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.stream.Stream;

/** The databases whose SQL the guard can read. */
public enum Dialect {
    SQLITE("SQLite"),
    POSTGRESQL("PostgreSQL"),
    MYSQL("MySQL"),
    MARIADB("MariaDB");

    private final String product;

    Dialect(String product) {
        this.product = product;
    }

    public static Dialect of(String product) {
        return Stream.of(values())
                .filter(dialect -> dialect.product.equals(product))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        "dataSource",
                        "must be SQLite, PostgreSQL, MySQL or MariaDB, whose read-only modes are known to hold, not "
                                + product));
    }

    public String product() {
        return product;
    }

    /** Whether it is MySQL or MariaDB, which the guard reads alike. */
    public boolean isMySql() {
        return this == MYSQL || this == MARIADB;
    }

    /** The text as a string in a query. */
    public String quote(String text) {
        // What a backslash means depends on a MySQL session's mode.
        return isMySql() && text.contains("\\")
                ? "_utf8mb4 x'" + HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8)) + "'"
                : "'" + text.replace("'", "''") + "'";
    }
}
