package dev.watchpost.jdbc.internal.table;

import dev.watchpost.internal.Json;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.jdbc.internal.sql.Transactions;
import dev.watchpost.skill.Skill;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.skill.SkillVersion;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The primary key decides who adds a version. */
public record JdbcSkillStore(Supplier<Transactions> database) implements SkillStore {
    @Override
    public List<SkillVersion> latest(String owner) {
        return with(sql -> sql.list("""
                SELECT * FROM wp_skills s WHERE tenant = ?
                AND version = (SELECT max(version) FROM wp_skills WHERE tenant = s.tenant AND name = s.name)""", JdbcSkillStore::version, owner));
    }

    @Override
    public List<SkillVersion> history(String owner, String name) {
        return with(sql -> sql.list(
                "SELECT * FROM wp_skills WHERE tenant = ? AND name = ? ORDER BY version DESC",
                JdbcSkillStore::version,
                owner,
                name));
    }

    @Override
    public boolean append(SkillVersion version) {
        Skill skill = version.skill();
        int inserted = with(sql -> sql.update(
                """
                INSERT INTO wp_skills (tenant, name, version, description, body, files, retired, author, source_commit, created_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""",
                version.owner(),
                skill.name(),
                version.version(),
                skill.description(),
                skill.body(),
                Json.tree(skill.files()),
                version.retired(),
                version.author(),
                version.sourceCommit(),
                version.createdAt()));
        return inserted == 1;
    }

    @Override
    public void forgetTenant(String tenant) {
        with(sql -> sql.update("DELETE FROM wp_skills WHERE tenant = ?", tenant));
    }

    private static SkillVersion version(Row row) {
        Skill skill = Skill.of(row.text("name"), row.text("description"), row.text("body"));
        for (Map.Entry<String, String> file : Row.texts(row.json("files")).entrySet()) {
            skill = skill.withFile(file.getKey(), file.getValue());
        }
        return SkillVersion.of(
                        row.text("tenant"), skill, row.integer("version"), row.text("author"), row.time("created_at"))
                .withRetired(row.flag("retired"))
                .withSourceCommit(row.text("source_commit"));
    }

    private <T> T with(Function<Sql, T> work) {
        return database.get().autoCommit(tx -> work.apply(tx.sql()));
    }
}
