package dev.watchpost.backtest.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.util.List;
import java.util.Optional;

/** Saved reports. Each alert has a row of its own, so that erasing a subject reaches it. */
public interface BacktestTable {
    /**
     * One alert or digest of a report.
     *
     * @param subject empty for a digest
     */
    record Line(String side, String subject, JsonNode content) {}

    /** Adds the report, unless its id is taken. */
    void insert(String tenant, String id, JsonNode summary, List<Line> lines);

    Optional<JsonNode> summary(String tenant, String id);

    Page<JsonNode> summaries(String tenant, Query query);

    /** In the order in which they were added. */
    List<Line> lines(String tenant, String id);

    /** Says whether there was such a report. */
    boolean delete(String tenant, String id);
}
