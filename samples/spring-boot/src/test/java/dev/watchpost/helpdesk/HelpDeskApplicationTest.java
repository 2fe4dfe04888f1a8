package dev.watchpost.helpdesk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.Notification;
import dev.watchpost.springtest.WatchpostTest;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.time.SimulatedClock;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

@Tag("slow")
@WatchpostTest(
        properties = {
            "spring.datasource.url=jdbc:sqlite::memory:",
            "spring.main.banner-mode=off",
            "logging.level.root=error",
            "watchpost.model.name=never-called"
        })
class HelpDeskApplicationTest {
    @Autowired
    TicketService tickets;

    @Autowired
    SimulatedClock clock;

    @Autowired
    RecordingNotifier notifier;

    @AfterEach
    void deleteTickets(@Autowired JdbcTemplate jdbc) {
        jdbc.update("DELETE FROM tickets");
    }

    /** Twice, since the second time would find the tag of the first if anything were kept. */
    @RepeatedTest(2)
    void aCustomersThirdTicketAlertsOnceTheClockMoves() {
        IntStream.of(1, 2, 2, 3).forEach(id -> tickets.open(new Ticket(id, "acme", "Where is my wire?")));
        assertThat(notifier.posted()).isEmpty();

        clock.advance(Duration.ofMinutes(1));

        assertThat(notifier.posted()).extracting(Notification::title).containsExactly("acme has opened 3 tickets");
    }

    @Test
    void aTicketThatIsRolledBackMakesNoEvent(
            @Autowired TransactionTemplate transactions, @Autowired AgentRuntime runtime) {
        transactions.executeWithoutResult(transaction -> {
            tickets.open(new Ticket(4, "acme", "Rolled back"));
            transaction.setRollbackOnly();
        });

        assertThat(runtime.events(Query.all()).items()).isEmpty();
    }
}
