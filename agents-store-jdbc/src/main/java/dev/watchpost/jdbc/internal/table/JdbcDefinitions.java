package dev.watchpost.jdbc.internal.table;

import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.agent.internal.Head;
import dev.watchpost.agent.internal.StoredDefinition;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import java.util.List;
import java.util.Optional;

record JdbcDefinitions(Sql sql) implements DefinitionTable {
    private static final String HEADS = """
            SELECT d.*, h.imported_hash, h.paused FROM wp_heads h
            JOIN wp_definitions d ON d.tenant = h.tenant AND d.kind = h.kind AND d.slug = h.slug AND d.version = h.version
            WHERE h.tenant = ?""";
    private static final String VERSIONS =
            "SELECT * FROM wp_definitions WHERE tenant = ? AND kind = ? AND slug = ? AND body <> 'null'";

    @Override
    public List<String> tenants() {
        return sql.list("SELECT tenant FROM wp_tenants ORDER BY tenant", row -> row.text("tenant"));
    }

    @Override
    public long revision(String tenant) {
        return sql.number("SELECT revision FROM wp_tenants WHERE tenant = ?", tenant);
    }

    @Override
    public void saveRevision(String tenant, long revision) {
        sql.update(
                "INSERT INTO wp_tenants (tenant, revision) VALUES (?, ?) ON CONFLICT (tenant) DO UPDATE SET revision = excluded.revision",
                tenant,
                revision);
    }

    @Override
    public List<Head> heads(String tenant) {
        return sql.list(HEADS + " ORDER BY h.kind, h.slug", JdbcDefinitions::head, tenant);
    }

    @Override
    public Optional<Head> head(String tenant, String kind, String slug) {
        return sql.first(HEADS + " AND h.kind = ? AND h.slug = ?", JdbcDefinitions::head, tenant, kind, slug);
    }

    @Override
    public void save(Head head) {
        StoredDefinition current = head.current();
        sql.update(
                """
                INSERT INTO wp_heads (tenant, kind, slug, version, imported_hash, paused) VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT (tenant, kind, slug) DO UPDATE
                SET version = excluded.version, imported_hash = excluded.imported_hash, paused = excluded.paused""",
                current.tenant(),
                current.kind(),
                current.slug(),
                current.version(),
                head.importedHash(),
                head.paused());
    }

    @Override
    public void deleteHead(String tenant, String kind, String slug) {
        sql.update("DELETE FROM wp_heads WHERE tenant = ? AND kind = ? AND slug = ?", tenant, kind, slug);
    }

    @Override
    public void addVersion(StoredDefinition stored, long revision) {
        sql.update(
                "INSERT INTO wp_definitions (tenant, kind, slug, version, revision, body, author, created_at, code) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                stored.tenant(),
                stored.kind(),
                stored.slug(),
                stored.version(),
                revision,
                stored.body(),
                stored.author(),
                stored.createdAt(),
                stored.code());
    }

    @Override
    public void noteCode(String tenant, String kind, String slug, String code) {
        sql.update(
                "UPDATE wp_definitions SET code = ? WHERE tenant = ? AND kind = ? AND slug = ? AND code IS NULL",
                code,
                tenant,
                kind,
                slug);
    }

    @Override
    public Optional<StoredDefinition> version(String tenant, String kind, String slug, int version) {
        return sql.first(VERSIONS + " AND version = ?", JdbcDefinitions::definition, tenant, kind, slug, version);
    }

    @Override
    public Optional<String> renamedTo(String tenant, String slug) {
        return sql.first(
                "SELECT renamed_to FROM wp_imports WHERE tenant = ? AND slug = ? AND state = 'renamed'",
                row -> row.text("renamed_to"),
                tenant,
                slug);
    }

    @Override
    public int lastVersion(String tenant, String kind, String slug) {
        return (int) sql.number(
                "SELECT max(version) FROM wp_definitions WHERE tenant = ? AND kind = ? AND slug = ?",
                tenant,
                kind,
                slug);
    }

    @Override
    public List<StoredDefinition> versions(String tenant, String kind, String slug) {
        return sql.list(VERSIONS + " ORDER BY version DESC", JdbcDefinitions::definition, tenant, kind, slug);
    }

    @Override
    public List<StoredDefinition> asOf(String tenant, long revision) {
        return sql.list("""
                SELECT * FROM wp_definitions d WHERE tenant = ? AND body <> 'null' AND version = (
                    SELECT max(version) FROM wp_definitions v
                    WHERE v.tenant = d.tenant AND v.kind = d.kind AND v.slug = d.slug AND v.revision <= ?)
                ORDER BY kind, slug""", JdbcDefinitions::definition, tenant, revision);
    }

    private static Head head(Row row) {
        return new Head(definition(row), row.optionalText("imported_hash").orElse(null), row.flag("paused"));
    }

    private static StoredDefinition definition(Row row) {
        return new StoredDefinition(
                row.text("tenant"),
                row.text("kind"),
                row.text("slug"),
                row.integer("version"),
                row.json("body"),
                row.text("author"),
                row.time("created_at"),
                row.optionalText("code").orElse(null));
    }
}
