package host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.alert.Notification;
import dev.watchpost.springtest.WatchpostTest;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.time.SimulatedClock;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

@WatchpostTest
class AgentTest extends OnPostgres {
    @Test
    void aNewTicketAlerts(
            @Autowired Tickets tickets, @Autowired SimulatedClock clock, @Autowired RecordingNotifier slack) {
        tickets.open(1_000, () -> {});

        clock.advance(Duration.ofSeconds(1));

        assertThat(slack.posted()).extracting(Notification::title).containsExactly("Ticket 1000");
    }
}
