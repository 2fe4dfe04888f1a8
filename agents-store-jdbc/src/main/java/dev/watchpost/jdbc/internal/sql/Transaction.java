package dev.watchpost.jdbc.internal.sql;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One transaction's statements and locks, and what waits for its commit. */
public final class Transaction {
    private static final String LOCK = "SELECT pg_advisory_xact_lock(hashtextextended(?, 0))";

    private final Sql sql;
    private final TableNames names;
    private final Set<String> locksHeld = new HashSet<>();
    private final List<Runnable> afterCommit = new ArrayList<>();

    Transaction(Sql sql, TableNames names) {
        this.sql = sql;
        this.names = names;
    }

    public Sql sql() {
        return sql;
    }

    public void lock(String... nameParts) {
        if (isNewLock(nameParts)) {
            sql.exists(LOCK, lockName(nameParts));
        }
    }

    public void lockBeforeNextStatement(String... nameParts) {
        if (isNewLock(nameParts)) {
            sql.later(LOCK, lockName(nameParts));
        }
    }

    private boolean isNewLock(String... nameParts) {
        return sql.dialect() == Dialect.POSTGRESQL && locksHeld.add(lockName(nameParts));
    }

    private String lockName(String... nameParts) {
        return names + " " + String.join(" ", nameParts);
    }

    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    /** Called once the connection has gone back to its pool, since the actions may need one. */
    void committed() {
        afterCommit.forEach(Runnable::run);
    }
}
