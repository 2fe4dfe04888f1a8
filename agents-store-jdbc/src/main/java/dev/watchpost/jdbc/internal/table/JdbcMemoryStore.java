package dev.watchpost.jdbc.internal.table;

import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.jdbc.internal.sql.Transactions;
import dev.watchpost.memory.MemoryChange;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.memory.MemoryKey;
import dev.watchpost.memory.MemorySnapshot;
import dev.watchpost.memory.MemoryStore;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Agents' memory, with one lock an agent. */
public record JdbcMemoryStore(Supplier<Transactions> database) implements MemoryStore {
    @Override
    public MemorySnapshot read(MemoryKey key) {
        // One statement, so that the revision and the entries are of one moment.
        List<Map.Entry<Long, Optional<MemoryEntry>>> rows = database.get()
                .autoCommit(tx -> tx.sql()
                        .list(
                                """
                SELECT m.revision, e.path, e.content, e.last_used FROM wp_memories m
                LEFT JOIN wp_memory_entries e ON e.tenant = m.tenant AND e.agent = m.agent
                WHERE m.tenant = ? AND m.agent = ?""",
                                row -> Map.entry(
                                        row.number("revision"),
                                        row.optionalText("path")
                                                .map(path -> new MemoryEntry(
                                                        path, row.text("content"), row.time("last_used")))),
                                key.tenant(),
                                key.agent()));
        return new MemorySnapshot(
                rows.isEmpty() ? 0 : rows.get(0).getKey(),
                rows.stream().flatMap(row -> row.getValue().stream()).toList());
    }

    @Override
    public Optional<String> apply(MemoryKey key, MemoryChange change) {
        String tenant = key.tenant();
        String agent = key.agent();
        return database.get().write(tx -> {
            tx.lock("memory", tenant, agent);
            Sql sql = tx.sql();
            Optional<String> earlier = sql.first(
                    "SELECT outcome FROM wp_memory_operations WHERE tenant = ? AND agent = ? AND id = ?",
                    row -> row.text("outcome"),
                    tenant,
                    agent,
                    change.operationId());
            if (earlier.isPresent()
                    || sql.number("SELECT revision FROM wp_memories WHERE tenant = ? AND agent = ?", tenant, agent)
                            != change.expectedRevision()) {
                return earlier;
            }
            sql.update(
                    "INSERT INTO wp_memories (tenant, agent, revision) VALUES (?, ?, ?) ON CONFLICT (tenant, agent) DO UPDATE SET revision = excluded.revision",
                    tenant,
                    agent,
                    change.expectedRevision() + 1);
            sql.updateEach(
                    "DELETE FROM wp_memory_entries WHERE tenant = ? AND agent = ? AND path = ?",
                    change.deletions(),
                    path -> Sql.values(tenant, agent, path));
            sql.updateEach(
                    """
                    INSERT INTO wp_memory_entries (tenant, agent, path, content, last_used) VALUES (?, ?, ?, ?, ?)
                    ON CONFLICT (tenant, agent, path) DO UPDATE SET content = excluded.content, last_used = excluded.last_used""",
                    change.writes().entrySet(),
                    write -> Sql.values(tenant, agent, write.getKey(), write.getValue(), change.at()));
            sql.update(
                    "DELETE FROM wp_memory_operations WHERE tenant = ? AND agent = ? AND applied_at < ?",
                    tenant,
                    agent,
                    change.at().minus(OPERATION_RETENTION));
            sql.update(
                    "INSERT INTO wp_memory_operations (tenant, agent, id, outcome, applied_at) VALUES (?, ?, ?, ?, ?)",
                    tenant,
                    agent,
                    change.operationId(),
                    change.outcome(),
                    change.at());
            return Optional.of(change.outcome());
        });
    }

    @Override
    public void touch(MemoryKey key, String path, Instant at) {
        database.get()
                .autoCommit(tx -> tx.sql()
                        .update(
                                "UPDATE wp_memory_entries SET last_used = ? WHERE tenant = ? AND agent = ? AND path = ? AND last_used < ?",
                                at,
                                key.tenant(),
                                key.agent(),
                                path,
                                at));
    }

    @Override
    public void forgetTenant(String tenant) {
        database.get()
                .write(tx -> Stream.of("wp_memories", "wp_memory_entries", "wp_memory_operations")
                        .mapToInt(table -> tx.sql().update("DELETE FROM " + table + " WHERE tenant = ?", tenant))
                        .sum());
    }
}
