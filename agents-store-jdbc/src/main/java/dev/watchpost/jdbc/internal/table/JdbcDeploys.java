package dev.watchpost.jdbc.internal.table;

import dev.watchpost.deploy.internal.CurrentRelease;
import dev.watchpost.deploy.internal.DeployTable;
import dev.watchpost.deploy.internal.Import;
import dev.watchpost.deploy.internal.Release;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.store.internal.Audit;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record JdbcDeploys(Sql sql) implements DeployTable {
    @Override
    public Optional<CurrentRelease> current() {
        return sql.first(
                "SELECT * FROM wp_current_release",
                row -> new CurrentRelease(
                        Release.fromJson(row.json("body")), row.number("node_start"), row.number("highest")));
    }

    @Override
    public void save(CurrentRelease current) {
        sql.update("""
                INSERT INTO wp_current_release (id, body, node_start, highest) VALUES (1, ?, ?, ?)
                ON CONFLICT (id) DO UPDATE SET body = excluded.body, node_start = excluded.node_start, highest = excluded.highest""", current.release().toJson(), current.start(), current.highest());
    }

    @Override
    public List<Import> imports(String tenant) {
        return sql.list(
                "SELECT * FROM wp_imports WHERE tenant = ?",
                row -> new Import(
                        row.text("kind"),
                        row.text("slug"),
                        row.json("body"),
                        row.constant("state", Import.State.class),
                        row.text("renamed_to")),
                tenant);
    }

    @Override
    public void save(String tenant, Import imported) {
        sql.update(
                """
                INSERT INTO wp_imports (tenant, slug, kind, body, state, renamed_to) VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT (tenant, slug) DO UPDATE
                SET kind = excluded.kind, body = excluded.body, state = excluded.state, renamed_to = excluded.renamed_to""", tenant, imported.slug(), imported.kind(), imported.body(), imported.state(), imported.renamedTo());
    }

    @Override
    public List<Map.Entry<TagKey, Claim>> claims(TagKey after, int limit) {
        return sql.list(
                "SELECT * FROM wp_claims WHERE tenant = ? AND (subject, tag) > (?, ?) ORDER BY subject, tag LIMIT ?",
                row -> Map.entry(key(row), new Claim(true, row.text("owner"), row.time("claimed_at"))),
                after.tenant(),
                after.subject(),
                after.tag(),
                limit);
    }

    @Override
    public List<TagKey> postedTags(String tenant, int limit) {
        return sql.list("""
                SELECT tenant, subject, tag FROM wp_alerts
                WHERE tenant = ? AND state = 'sent' AND kind = 'alert' AND NOT shadow AND NOT ended AND subject IS NOT NULL AND tag IS NOT NULL
                AND subject NOT IN (SELECT subject FROM wp_audit WHERE tenant = ? AND action = ? AND subject IS NOT NULL)
                ORDER BY seq DESC LIMIT ?""", JdbcDeploys::key, tenant, tenant, Audit.FORGOT_TAGS, limit);
    }

    private static TagKey key(Row row) {
        return new TagKey(row.text("tenant"), row.text("subject"), row.text("tag"));
    }
}
