package dev.watchpost.internal;

import java.util.List;
import java.util.OptionalInt;

/** Asks a connection pool for its size, which JDBC has no way to do. */
public final class PoolSize {
    /** What HikariCP, DBCP, Tomcat's pool and c3p0 call it. */
    private static final List<String> GETTERS =
            List.of("getMaximumPoolSize", "getMaxTotal", "getMaxActive", "getMaxPoolSize");

    private PoolSize() {}

    /** The most connections that the data source hands out at once; empty if it does not tell, or has no limit. */
    public static OptionalInt of(Object dataSource) {
        for (String getter : GETTERS) {
            try {
                if (dataSource.getClass().getMethod(getter).invoke(dataSource) instanceof Integer size && size > 0) {
                    return OptionalInt.of(size);
                }
            } catch (ReflectiveOperationException e) {
                // It is another pool's name for it.
            }
        }
        return OptionalInt.empty();
    }
}
