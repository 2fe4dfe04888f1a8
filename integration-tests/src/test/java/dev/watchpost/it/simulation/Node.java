package dev.watchpost.it.simulation;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.jdbc.JdbcStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import javax.sql.DataSource;

/** One copy of the host. It can die or freeze just before or just after any of its transactions. */
final class Node {
    /** Unwinds a dead node's work. Nothing that the node tries on the way out reaches the store. */
    static final class Death extends Error {
        final transient Runnable burial;

        Death(Runnable burial) {
            super(null, null, false, false);
            this.burial = burial;
        }
    }

    final String name;

    private final World world;
    private Life life;

    Node(String name, World world) {
        this.name = name;
        this.world = world;
    }

    /** Empty while it is down or frozen. */
    Optional<AgentRuntime> runtime() {
        return Optional.ofNullable(life)
                .filter(current -> current.up && current.freezes == 0)
                .map(current -> current.runtime);
    }

    /** Starts it with what the storylines now say. While the store is away it keeps trying, as a supervisor would. */
    void start() {
        Life next = new Life();
        RuntimeBuilder builder =
                AgentRuntime.builder().store(JdbcStore.of(next.connections(world.faults.store(world.tables.source()))));
        world.configure(builder, this);
        next.runtime = builder.build();
        life = next;
        try {
            next.runtime.start();
            next.up = true;
            world.history.add(() -> name + " has started");
        } catch (StoreUnavailableException e) {
            next.end(Duration.ofMinutes(5));
        }
    }

    /** Stops it in good order, unless it is down or frozen, and starts it after a while. */
    void restartAfter(Duration down) {
        if (runtime().isPresent()) {
            world.history.add(() -> name + " stops for " + down);
            life.end(down);
        }
    }

    void die(Duration down) {
        Life dying = life;
        world.history.add(() -> name + " DIES, for " + down);
        dying.death = new Death(() -> dying.end(down));
        throw dying.death;
    }

    /** The world goes on, and other nodes take its work over. Then it wakes, and knows nothing of that. */
    void freeze(Duration length) {
        Life frozen = life;
        world.history.add(() -> name + " FREEZES, for " + length);
        world.tables.expireLeases();
        frozen.freezes++;
        world.runUntil(world.clock.instant().plus(length));
        frozen.freezes--;
        world.history.add(() -> name + " wakes");
        frozen.checkAlive();
    }

    void close() {
        if (life != null) {
            life.runtime.close();
        }
    }

    /** From one start to the next. */
    private final class Life {
        AgentRuntime runtime;
        Death death;
        boolean up;
        boolean ended;
        boolean closing;
        int freezes;

        void end(Duration down) {
            if (!ended) {
                ended = true;
                up = false;
                closing = true;
                runtime.close();
                closing = false;
                world.soon(down, Node.this::start);
            }
        }

        void checkAlive() {
            if (death != null) {
                throw death;
            }
        }

        DataSource connections(DataSource store) {
            return Wrap.around(DataSource.class, store, (method, arguments, real) -> {
                if (closing && death != null) {
                    throw new SQLException("a dead node signs off nowhere");
                }
                checkAlive();
                return method.equals("getConnection") ? watched((Connection) real.call()) : real.call();
            });
        }

        /** A transaction begins with a plain statement on SQLite, and by leaving auto-commit on PostgreSQL. */
        private Connection watched(Connection connection) {
            boolean[] writing = {false};
            return Wrap.around(Connection.class, connection, (method, arguments, real) -> {
                boolean begins = !writing[0]
                        && (method.equals("createStatement")
                                || (method.equals("setAutoCommit") && arguments[0].equals(false)));
                if (begins) {
                    writing[0] = true;
                    reachEdge();
                }
                Object answer = real.call();
                if (writing[0] && method.equals("close")) {
                    reachEdge();
                }
                return answer;
            });
        }

        private void reachEdge() {
            if (up && death == null) {
                world.reachEdge(Node.this);
            }
        }
    }
}
