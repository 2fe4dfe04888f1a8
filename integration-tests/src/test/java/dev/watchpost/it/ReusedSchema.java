package dev.watchpost.it;

import static java.util.stream.Collectors.joining;

import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.jdbc.JdbcStore;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;

/**
 * Lends one migrated PostgreSQL schema to one test after another, since emptying its tables costs a fraction of
 * building them. If a test leaves behind more than rows, the next gets a new schema.
 */
final class ReusedSchema {
    private static final String COUNT_DDL = """
            CREATE SEQUENCE ddl_commands;
            CREATE FUNCTION count_ddl() RETURNS event_trigger LANGUAGE plpgsql
                AS $$ BEGIN PERFORM nextval('public.ddl_commands'); END $$;
            CREATE EVENT TRIGGER count_ddl ON ddl_command_end EXECUTE FUNCTION count_ddl()""";

    private final HikariDataSource pool;
    private final Supplier<Db.Place> migratedPlaces;
    private Schema schema;
    private volatile int loans;

    ReusedSchema(HikariDataSource pool, Supplier<Db.Place> migratedPlaces) {
        this.pool = pool;
        this.migratedPlaces = migratedPlaces;
        new Db.Place(pool, "", () -> null).column(COUNT_DDL);
    }

    /** Tables as the migration left them. Whoever borrowed before gets no more connections. */
    synchronized Db.Place lend() {
        int loan = loans + 1;
        loans = loan;
        if (schema == null || pool.getHikariPoolMXBean().getActiveConnections() > 0 || !schema.restore()) {
            schema = new Schema(migratedPlaces.get());
        }
        DataSource source = poolDuring(loan);
        String prefix = schema.place.prefix();
        return new Db.Place(source, prefix, () -> JdbcStore.of(source).withPrefix(prefix));
    }

    private DataSource poolDuring(int loan) {
        return (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, arguments) -> {
                    if (loans != loan && method.getName().equals("getConnection")) {
                        throw new SQLException("the test that had this database has ended", "08003");
                    }
                    try {
                        return method.invoke(pool, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private static final class Schema {
        private static final String RELATIONS =
                "FROM pg_class WHERE relnamespace = rtrim('wp_', '.')::regnamespace AND relkind = ";

        private final Db.Place place;
        private final List<String> filledByMigration;
        private final List<String> fingerprint;
        private final String emptying;

        Schema(Db.Place place) {
            this.place = place;
            List<String> tables = place.column("SELECT oid::regclass " + RELATIONS + "'r'");
            filledByMigration =
                    tables.stream().filter(table -> place.count(table) > 0).toList();
            fingerprint = fingerprint();
            // As a replica the session checks no foreign keys, so the order of the tables does not matter.
            emptying = "BEGIN; SET LOCAL session_replication_role = replica;"
                    + tables.stream()
                            .filter(table -> !filledByMigration.contains(table))
                            .map(table -> "DELETE FROM " + table + ";")
                            .collect(joining())
                    + "SELECT setval(oid, 1, false) " + RELATIONS + "'S'; COMMIT";
        }

        /** False if deleting rows cannot undo what was done. */
        boolean restore() {
            // The count comes first, since the tables that the fingerprint reads may be gone.
            if (!ddlCommands().equals(fingerprint.get(0)) || !fingerprint().equals(fingerprint)) {
                return false;
            }
            place.column(emptying);
            return true;
        }

        private String ddlCommands() {
            return place.column("SELECT last_value FROM public.ddl_commands").get(0);
        }

        private List<String> fingerprint() {
            return place.column("SELECT last_value::text FROM public.ddl_commands"
                    + filledByMigration.stream()
                            .map(table -> " UNION ALL SELECT t::text FROM " + table + " t")
                            .collect(joining()));
        }
    }
}
