package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.Receipt;
import dev.watchpost.store.Query;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class HostTransactionTest extends OnBothDatabases {
    private final AtomicReference<Connection> current = new AtomicReference<>();

    private AgentRuntime start() {
        return test.start(builder -> builder.store(store.joining(pool -> Optional.ofNullable(current.get())))
                .agents(inJava(
                        agent("seer", "name: Seer\ntriggers: [{event: ticket_updated, subject: ticket.id}]"),
                        context -> "")));
    }

    @Test
    void anEventExistsIfAndOnlyIfTheHostCommits() throws SQLException {
        AgentRuntime runtime = start();
        List<Receipt> receipts;
        try (Connection connection = place.dataSource().getConnection()) {
            connection.setAutoCommit(false);
            current.set(connection);
            runtime.publish(updated(1));
            connection.rollback();
            receipts = runtime.publishAll(
                    List.of(updated(2).withId("a"), updated(3).withId("a")));
            runtime.tenant("never-seen").publish(updated(4));
            assertThat(runtime.events(Query.all()).items()).isEmpty();
            connection.commit();
        }
        test.clock().runDue();

        assertThat(receipts).extracting(Receipt::duplicate).containsExactly(false, true);
        assertThat(test.runs()).extracting(run -> run.subject().orElseThrow()).containsExactly("2");
        assertThat(runtime.tenant("never-seen").runs().list(Query.all()).items())
                .hasSize(1);
    }

    @Test
    void outsideATransactionAnEventIsCommittedAtOnce() throws SQLException {
        AgentRuntime runtime = start();

        runtime.publish(updated(1));
        try (Connection autoCommitting = place.dataSource().getConnection()) {
            current.set(autoCommitting);
            runtime.publish(updated(2));
        }

        assertThat(test.runs()).hasSize(2);
    }
}
