package dev.watchpost.testkit;

import dev.watchpost.testkit.Faults.Kind;
import dev.watchpost.testkit.Faults.Port;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Fails a database at three moments: when a connection is asked for, when a write is prepared, and after a commit. */
record FaultyStore(FaultPlan plan) {
    private static final Set<Kind> ON_CONNECTING = EnumSet.of(Kind.OUTAGE, Kind.HANG, Kind.REFUSAL);
    private static final Pattern WRITE = Pattern.compile("(^|;)\\s*(INSERT|UPDATE|DELETE)\\b");

    DataSource wrap(DataSource database) {
        return Proxies.around(DataSource.class, database, (method, arguments, real) -> {
            if (!method.getName().equals("getConnection")) {
                return real.make();
            }
            failIfStruck("connect", ON_CONNECTING);
            return real.make() instanceof Connection connection ? wrap(connection) : null;
        });
    }

    private Connection wrap(Connection connection) {
        return Proxies.around(Connection.class, connection, (method, arguments, real) -> {
            if (method.getName().equals("prepareStatement")
                    && WRITE.matcher(String.valueOf(arguments[0])).find()) {
                failIfStruck("write", Set.of(Kind.GARBAGE));
            }
            Object answer = answer(real, method.getName().equals("commit"));
            return method.getName().equals("createStatement") && answer instanceof Statement statement
                    ? wrap(statement)
                    : answer;
        });
    }

    /** On SQLite the store commits with a statement. */
    private Statement wrap(Statement statement) {
        return Proxies.around(
                Statement.class,
                statement,
                (method, arguments, real) -> answer(real, arguments.length > 0 && "COMMIT".equals(arguments[0])));
    }

    private @Nullable Object answer(FaultPlan.Call<@Nullable Object, Throwable> real, boolean commits)
            throws Throwable {
        Object answer = real.make();
        if (commits) {
            failIfStruck("commit", Set.of(Kind.LOST_ANSWER));
        }
        return answer;
    }

    private void failIfStruck(String call, Set<Kind> possible) throws SQLException {
        Optional<Kind> kind = plan.strike(Port.STORE, call, possible);
        if (kind.isPresent()) {
            String state = switch (kind.get()) {
                case OUTAGE, HANG -> "08001";
                case LOST_ANSWER -> "08006";
                case GARBAGE -> "25006";
                case REFUSAL -> "28000";
            };
            throw new SQLException(FaultPlan.describe(kind.get()), state);
        }
    }
}
