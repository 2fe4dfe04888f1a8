package dev.watchpost.backtest.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.backtest.Backtest;
import dev.watchpost.backtest.BacktestReport;
import dev.watchpost.backtest.Backtests;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Audit;
import java.util.List;
import java.util.stream.Stream;

/** {@link Backtests} on a live runtime. */
public record StoredBacktests(Live live, Audit audit) implements Backtests {
    @Override
    public BacktestReport run(Backtest backtest) {
        try (Replay replay = new Replay(live, (Plan) backtest)) {
            return replay.run();
        }
    }

    @Override
    public void save(BacktestReport report) {
        List<BacktestTable.Line> lines = Stream.concat(
                        lines(ReportJson.TRIED, report.tried()),
                        report.against().stream().flatMap(other -> lines(ReportJson.AGAINST, other)))
                .toList();
        JsonNode summary = report.summaryJson();
        live.storage().change(tx -> {
            tx.table(BacktestTable.class).insert(live.tenant(), report.id(), summary, lines);
            audit.record(tx, "saved backtest", report.id(), null);
        });
    }

    @Override
    public BacktestReport get(String id) {
        return live.storage().read(tx -> {
            BacktestTable table = tx.table(BacktestTable.class);
            return read(
                    table, table.summary(live.tenant(), id).orElseThrow(() -> new NotFoundException("backtest", id)));
        });
    }

    @Override
    public Page<BacktestReport> list(Query query) {
        return live.storage().read(tx -> {
            BacktestTable table = tx.table(BacktestTable.class);
            return table.summaries(live.tenant(), query).map(summary -> read(table, summary));
        });
    }

    @Override
    public void delete(String id) {
        live.storage().change(tx -> {
            if (!tx.table(BacktestTable.class).delete(live.tenant(), id)) {
                throw new NotFoundException("backtest", id);
            }
            audit.record(tx, "deleted backtest", id, null);
        });
    }

    @Override
    public WatchQuery proposeWatch(String agent, String path, String tag) {
        return new WatchProposal(live, agent, path, tag).about(WatchProposal.USUAL_SUBJECTS);
    }

    @Override
    public WatchQuery proposeWatch(String agent, String path, String tag, String subjectColumn) {
        return new WatchProposal(live, agent, path, tag).about(List.of(subjectColumn));
    }

    private BacktestReport read(BacktestTable table, JsonNode summary) {
        return ReportJson.read(
                summary, table.lines(live.tenant(), summary.path("id").asText()));
    }

    private static Stream<BacktestTable.Line> lines(String side, BacktestReport.Outcome outcome) {
        return Stream.concat(outcome.alerts().stream(), outcome.digests().stream())
                .map(entry -> new BacktestTable.Line(side, entry.subject(), ReportJson.entry(entry)));
    }
}
