package dev.watchpost.watch;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a watch query.
 *
 * @param sql with its placeholders: {@code :now}, {@code :tenant} and <code>{{subject column}}</code>
 * @param subject the one subject of an event run; null on a scan
 */
public record WatchRequest(
        String sql, String tenant, @Nullable String subject, Instant now) {}
