package dev.watchpost.jdbc.internal.table;

import dev.watchpost.deploy.internal.CurrentRelease;
import dev.watchpost.deploy.internal.DeployTable;
import dev.watchpost.deploy.internal.Import;
import dev.watchpost.deploy.internal.Release;
import dev.watchpost.jdbc.internal.sql.Sql;
import java.util.List;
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
}
