package dev.watchpost.jdbc.internal.table;

import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.run.internal.queue.NodeTable;
import java.util.List;

record JdbcNodes(Sql sql) implements NodeTable {
    @Override
    public long started() {
        sql.update("INSERT INTO wp_starts (id, starts, stops) VALUES (1, 0, 0) ON CONFLICT DO NOTHING");
        sql.update("UPDATE wp_starts SET starts = starts + 1");
        return sql.number("SELECT starts FROM wp_starts");
    }

    @Override
    public void stopped() {
        sql.update("UPDATE wp_starts SET stops = stops + 1");
    }

    @Override
    public long mayBeUp() {
        return sql.number("SELECT starts - stops FROM wp_starts");
    }

    @Override
    public List<Offer> offers() {
        return sql.list(
                "SELECT DISTINCT tenant, agent, version FROM wp_runs WHERE gate = 'node' ORDER BY tenant, agent, version",
                row -> new Offer(row.text("tenant"), row.text("agent"), row.integer("version")));
    }

    @Override
    public List<String> runsOn(Offer offer, int limit) {
        return sql.list(
                "SELECT id FROM wp_runs WHERE gate = 'node' AND tenant = ? AND agent = ? AND version = ? ORDER BY seq LIMIT ?",
                row -> row.text("id"),
                offer.tenant(),
                offer.agent(),
                offer.version(),
                limit);
    }
}
