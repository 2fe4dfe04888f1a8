package dev.watchpost.tools.internal.sql;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.internal.Text;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells whose fault a driver's exception is: the query's, an outage's, or that of a setting which a person must mend. */
final class SqlFaults {
    private static final int MAX_CAUSES = 10;
    private static final Logger LOG = LoggerFactory.getLogger("dev.watchpost.tools.SqlData");

    /** A lost connection, a conflict, a lack of resources, a lock, a shutdown or a failing disk. */
    private static final Pattern PASSING_STATES = Pattern.compile("(08|40|53|58)...|55P03|57P..");

    /** A refused login, no such database, or no right to it. */
    private static final Pattern WRONG_SETTINGS = Pattern.compile("(28|3D|42)...");

    private SqlFaults() {}

    static WatchpostException ofConnecting(SQLException thrown) {
        return notTheQuerys(thrown, !hasState(ofDriver(thrown), WRONG_SETTINGS));
    }

    static WatchpostException ofQuery(SQLException thrown, Sandbox sandbox, Duration limit) {
        SQLException failure = ofDriver(thrown);
        if (sandbox.isTimeout(failure)) {
            return timedOut(limit);
        }
        return sandbox.faultOfQuery(failure)
                .map(fault -> ofBadSql(fault, thrown))
                .orElseGet(() -> notTheQuerys(thrown, sandbox.isPassing(failure)));
    }

    /** Of this type, so that the work is parked at once rather than tried again. */
    private static WatchpostException ofBadSql(String fault, SQLException thrown) {
        WatchpostException refusal =
                new InvalidInputException("", "The query failed: " + Text.cut(Text.clean(fault), 500));
        refusal.initCause(thrown);
        return refusal;
    }

    static PassingFault timedOut(Duration limit) {
        return PassingFault.tooSlow(
                "The query was stopped at its time limit of " + limit.toMillis() + " ms. Make it narrower or simpler.");
    }

    static boolean isPassing(SQLException failure) {
        return failure instanceof SQLTransientException
                || failure instanceof SQLRecoverableException
                || hasState(failure, PASSING_STATES);
    }

    /** A pool may wrap the driver's exception in one that has no code, as DBCP's statement cache does. */
    static SQLException ofDriver(SQLException thrown) {
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
            if (cause instanceof SQLException coded && (coded.getSQLState() != null || coded.getErrorCode() != 0)) {
                return coded;
            }
            cause = cause.getCause();
        }
        return thrown;
    }

    private static boolean hasState(SQLException failure, Pattern states) {
        return states.matcher(String.valueOf(failure.getSQLState())).matches();
    }

    private static WatchpostException notTheQuerys(SQLException thrown, boolean passing) {
        SQLException failure = ofDriver(thrown);
        String code = requireNonNullElse(failure.getSQLState(), String.valueOf(failure.getErrorCode()));
        String message = "The database could not answer (code " + code + "). The query is not at fault.";
        if (passing) {
            return PassingFault.unavailable(message, thrown);
        }
        LOG.warn("The agents' database failed with code {}", code);
        return new WatchpostException(message, thrown);
    }
}
