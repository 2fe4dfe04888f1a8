package dev.watchpost.internal;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Labels a thread's log lines with whose work it is doing. */
public final class LogContext {
    private LogContext() {}

    /** Does the work under these labels, and then puts back those that the thread had. */
    public static void with(String tenant, String agent, @Nullable String runId, Runnable work) {
        Map<String, String> before = MDC.getCopyOfContextMap();
        MDC.put("tenant", tenant);
        MDC.put("agent", agent);
        MDC.put("runId", requireNonNullElse(runId, ""));
        try {
            work.run();
        } finally {
            MDC.setContextMap(before == null ? Map.of() : before);
        }
    }
}
