package dev.watchpost.tools.internal.sql;

import dev.watchpost.error.InvalidInputException;
import java.util.stream.Stream;

/** The databases whose SQL the guard can read. */
public enum Dialect {
    SQLITE("SQLite"),
    POSTGRESQL("PostgreSQL");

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
                        "must be SQLite or PostgreSQL, whose read-only modes are known to hold, not " + product));
    }

    public String product() {
        return product;
    }
}
