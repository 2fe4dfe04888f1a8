package dev.watchpost.jdbc.internal.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.jdbc.internal.sql.Arguments;
import dev.watchpost.jdbc.internal.sql.Database;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.jdbc.internal.sql.Transaction;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.store.internal.Task;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes db-scheduler's rows inside our own transactions, which its client cannot do without a savepoint or a second
 * commit. Picking, heartbeats and reviving the tasks of dead nodes stay db-scheduler's.
 */
public final class TaskTable {
    /** All tasks have one name, so a node that meets a kind it does not know leaves it for another. */
    static final String NAME = "watchpost";

    private static final String EARLIEST = Stream.of(Task.Pool.values())
                    .map(pool -> "SELECT * FROM (SELECT '" + pool
                            + "' AS pool, task_instance, task_data, version, execution_time FROM " + table(pool)
                            + " ORDER BY execution_time, task_instance LIMIT 1) earliest")
                    .collect(Collectors.joining(" UNION ALL "))
            + " ORDER BY execution_time, task_instance";

    /** The earliest task, where it was found, and when it is due. */
    record Next(Task task, Task.Pool pool, Instant due) {}

    private final InstantSource clock;
    private final AtomicInteger made = new AtomicInteger();
    private final List<BiConsumer<Task.Kind, Instant>> onAdded = new CopyOnWriteArrayList<>();
    /** The tasks that this process is doing, until a transaction completes them. */
    private final Set<Task> unfinished = ConcurrentHashMap.newKeySet();

    public TaskTable(InstantSource clock) {
        this.clock = clock;
    }

    Runnable onAdded(BiConsumer<Task.Kind, Instant> listener) {
        onAdded.add(listener);
        return () -> onAdded.remove(listener);
    }

    /** Ids sort in the order that one process made them, which orders tasks that fall due together. */
    public String add(Transaction tx, Task.Kind kind, String tenant, String key, Instant due) {
        return insert(tx, Ids.next(clock.instant(), made.incrementAndGet()), kind, tenant, key, due);
    }

    private String insert(Transaction tx, String id, Task.Kind kind, String tenant, String key, Instant due) {
        byte[] data = Json.write(List.of(kind.storedName(), tenant, key)).getBytes(UTF_8);
        tx.sql()
                .later(
                        "INSERT INTO " + table(kind)
                                + " (tenant, task_name, task_instance, task_data, execution_time, picked, version) VALUES (?, ?, ?, ?, ?, FALSE, 1)",
                        tenant,
                        NAME,
                        id,
                        data,
                        new Arguments.TaskTime(due));
        tx.afterCommit(() -> onAdded.forEach(listener -> listener.accept(kind, due)));
        return id;
    }

    public void cancel(Sql sql, Task.Kind kind, String id) {
        sql.later("DELETE FROM " + table(kind) + " WHERE task_name = ? AND task_instance = ? AND NOT picked", NAME, id);
    }

    /** Does nothing to a task that another node has taken over, whose version has moved on. */
    public void complete(Transaction tx, Task task) {
        tx.sql()
                .later(
                        "DELETE FROM " + table(task.kind())
                                + " WHERE task_name = ? AND task_instance = ? AND version = ?",
                        NAME,
                        task.id(),
                        task.pickup());
        tx.afterCommit(() -> unfinished.remove(task));
    }

    /** Has the handler do the task, and completes the task if none of the handler's transactions did. */
    void perform(Database database, Task.Pool pool, Task task, Consumer<Task> handler) {
        if (pool != task.kind().pool()) {
            database.write(tx -> moveToItsPool(tx, pool, task));
            return;
        }
        unfinished.add(task);
        try {
            handler.accept(task);
            if (unfinished.contains(task)) {
                database.autoCommit(tx -> {
                    complete(tx, task);
                    return true;
                });
            }
        } finally {
            unfinished.remove(task);
        }
    }

    /** Format 1 kept deliveries and calls to the host among the timers. The task keeps the id by which its row names it. */
    private boolean moveToItsPool(Transaction tx, Task.Pool from, Task task) {
        String delete = "DELETE FROM " + table(from) + " WHERE task_name = ? AND task_instance = ? AND version = ?";
        boolean ours = tx.sql().update(delete, NAME, task.id(), task.pickup()) == 1;
        if (ours) {
            insert(tx, task.id(), task.kind(), task.tenant(), task.key(), clock.instant());
        }
        return ours;
    }

    /** The task that falls due first, whether or not a worker had it. Only a simulated clock asks. */
    Optional<Next> next(Sql sql) {
        return sql.first(
                EARLIEST,
                row -> new Next(
                        decode(row.text("task_instance"), row.bytes("task_data"), row.number("version")),
                        Task.Pool.valueOf(row.text("pool")),
                        row.taskTime(sql.dialect(), "execution_time")));
    }

    int postpone(Sql sql, Task.Pool pool, Task task, Instant due) {
        return sql.update(
                "UPDATE " + table(pool)
                        + " SET execution_time = ?, version = version + 1 WHERE task_name = ? AND task_instance = ?",
                new Arguments.TaskTime(due),
                NAME,
                task.id());
    }

    long version(Sql sql, Task.Kind kind, String id) {
        return sql.number(
                "SELECT version FROM " + table(kind) + " WHERE task_name = ? AND task_instance = ?", NAME, id);
    }

    static Task decode(String id, byte[] data, long version) {
        JsonNode parts = Json.parse(new String(data, UTF_8));
        Task.Kind kind = Task.Kind.ofStored(parts.path(0).asText());
        return new Task(id, kind, parts.path(1).asText(), parts.path(2).asText(), version);
    }

    private static String table(Task.Kind kind) {
        return table(kind.pool());
    }

    static String table(Task.Pool pool) {
        return switch (pool) {
            case RUNS -> "wp_run_tasks";
            case TIMERS -> "wp_tasks";
            case DELIVERIES -> "wp_delivery_tasks";
            case CALLBACKS -> "wp_callback_tasks";
        };
    }
}
