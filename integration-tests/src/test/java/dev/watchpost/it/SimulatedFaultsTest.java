package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.testsupport.Logs;
import dev.watchpost.time.internal.Timekeeper;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** Faults on the simulated clock: a store that is away or only reads, a listener that cannot be linked, a hang. */
class SimulatedFaultsTest extends OnBothDatabases {
    private enum Fault {
        NONE,
        AWAY,
        READ_ONLY
    }

    private final AtomicInteger connections = new AtomicInteger();
    private volatile Fault fault = Fault.NONE;
    private Runnable inRun = () -> {};

    private void start(Consumer<RuntimeBuilder> more) {
        DataSource source = (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {DataSource.class},
                (proxy, method, arguments) -> connect());
        test.on(JdbcStore.of(source).withPrefix(place.prefix()));
        test.start(builder -> more.accept(builder.agents(inJava(agent("watcher", "limits: {time: 1m}"), context -> {
            context.alerts().alert("42", "urgent", "Ticket 42", "");
            inRun.run();
            return "";
        }))));
    }

    private Connection connect() throws SQLException {
        connections.incrementAndGet();
        if (fault == Fault.AWAY) {
            throw new SQLException("connection refused", "08001");
        }
        Connection connection = place.dataSource().getConnection();
        if (fault == Fault.NONE) {
            return connection;
        }
        readOnly(connection, true);
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("close")) {
                        readOnly(connection, false);
                    }
                    return method.invoke(connection, arguments);
                });
    }

    private void readOnly(Connection connection, boolean on) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute((db == Db.SQLITE ? "PRAGMA query_only = " : "SET default_transaction_read_only = ") + on);
        }
    }

    @Test
    void theClockWaitsOutAStoreThatIsAwayOrOnlyReadsAndLosesNoTask() {
        start(builder -> {});
        String id = test.runtime().run("watcher");

        for (Fault each : new Fault[] {Fault.AWAY, Fault.READ_ONLY}) {
            fault = each;
            connections.set(0);
            test.clock().advance(Duration.ofMinutes(1));
            assertThat(test.runtime().health().storeUp()).as(each.name()).isFalse();
            assertThat(connections.get()).as(each.name()).isLessThan(60);
        }
        fault = Fault.NONE;
        test.clock().advance(Duration.ofSeconds(5));

        assertThat(test.runtime().health().storeUp()).isTrue();
        assertThat(test.runtime().runs().get(id).status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(postedTitles()).containsExactly("Ticket 42");
    }

    @Test
    void aRunThatLosesTheStoreHalfWayIsResumed() {
        start(builder -> {});
        inRun = () -> fault = Fault.AWAY;
        String id = test.runtime().run("watcher");
        test.clock().advance(Duration.ofMinutes(1));

        inRun = () -> {};
        fault = Fault.NONE;
        test.clock().advance(Duration.ofSeconds(5));

        assertThat(test.runtime().runs().get(id).status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(postedTitles()).containsExactly("Ticket 42");
    }

    @Test
    void aListenersLinkageErrorFailsNoRunAndNoDelivery() {
        start(builder -> builder.listener((RunListener) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {RunListener.class}, (proxy, method, arguments) -> {
                    throw new NoClassDefFoundError("io/metrics/Timer");
                })));

        assertThat(test.run("watcher").status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(postedTitles()).containsExactly("Ticket 42");
    }

    @Test
    void aPausePastTheLimitEndsARunAsAHangWould() {
        start(builder -> {});
        inRun = () -> new Timekeeper(test.clock()).pause(Duration.ofMinutes(2));

        Run run = test.run("watcher");

        assertThat(run.reason()).contains(RunReason.TIME_LIMIT);
    }

    @Test
    void aDeliveryThatFormat1LeftAmongTheTimersIsServed() {
        start(builder -> {});
        test.notifier().retryNext(Duration.ofMinutes(1));
        test.run("watcher");
        place.column("INSERT INTO wp_tasks SELECT * FROM wp_delivery_tasks");
        place.column("DELETE FROM wp_delivery_tasks");

        test.clock().advance(Duration.ofMinutes(1));

        assertThat(postedTitles()).containsExactly("Ticket 42");
    }

    @Test
    void aRuntimeWithNoOperatorChannelWarnsOnce() throws Exception {
        assertThat(Logs.during(() -> {
                    start(builder -> {});
                    test.runtime().start();
                    start(builder -> builder.operatorChannel("#ops"));
                }))
                .containsOnlyOnce("There is no operatorChannel");
    }

    @Test
    void theStoresConnectionsHaveANetworkTimeOutAndGoBackWithout() {
        assumeTrue(db != Db.SQLITE);
        Map<String, Integer> timeoutAt = new ConcurrentHashMap<>();
        test.on(JdbcStore.of(proxy(DataSource.class, (source, asked, none) -> {
                    Connection connection = place.dataSource().getConnection();
                    return proxy(Connection.class, (unused, method, arguments) -> {
                        if (!connection.isClosed()) {
                            timeoutAt.put(method.getName(), connection.getNetworkTimeout());
                        }
                        return method.invoke(connection, arguments);
                    });
                }))
                .withPrefix(place.prefix()));

        test.start(builder -> {}).publish(updated(1));

        assertThat(timeoutAt).containsEntry("prepareStatement", 60_000).containsEntry("close", 0);
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(SimulatedFaultsTest.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
