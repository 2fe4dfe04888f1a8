package dev.watchpost.watch;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One execution of a watch query. Immutable, and equal by content. */
public final class WatchRequest {

    private final String sql;
    private final String tenant;
    private final @Nullable String subject;
    private final Instant now;

    private WatchRequest(String sql, String tenant, @Nullable String subject, Instant now) {
        this.sql = sql;
        this.tenant = tenant;
        this.subject = subject;
        this.now = now;
    }

    /** A scan of all subjects. */
    public static WatchRequest of(String sql, String tenant, Instant now) {
        return new WatchRequest(sql, tenant, null, now);
    }

    /** This request for one subject or, given null, for all. */
    public WatchRequest withSubject(@Nullable String subject) {
        return new WatchRequest(sql, tenant, subject, now);
    }

    /** The query, with its placeholders: {@code :now}, {@code :tenant} and <code>{{subject column}}</code>. */
    public String sql() {
        return sql;
    }

    /** Whose run it is. */
    public String tenant() {
        return tenant;
    }

    /** The one subject of an event run; empty on a scan. */
    public Optional<String> subject() {
        return Optional.ofNullable(subject);
    }

    /** What {@code :now} stands for. */
    public Instant now() {
        return now;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WatchRequest that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "WatchRequest" + parts();
    }

    private List<Object> parts() {
        return List.of(sql, tenant, subject(), now);
    }
}
