package dev.watchpost.jdbc.internal.sql;

import com.github.kagkarlsson.scheduler.jdbc.SqliteJdbcCustomization;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** db-scheduler gives every thread one calendar, which SQLite's driver writes to, so a thread could read another's time. */
final class SqliteTaskTimes extends SqliteJdbcCustomization {
    @Override
    public void setInstant(PreparedStatement statement, int position, @Nullable Instant time) throws SQLException {
        statement.setTimestamp(position, time == null ? null : Timestamp.from(time), utc());
    }

    @Override
    public @Nullable Instant getInstant(ResultSet row, String column) throws SQLException {
        Timestamp time = row.getTimestamp(column, utc());
        return time == null ? null : time.toInstant();
    }

    private static Calendar utc() {
        return new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
    }
}
