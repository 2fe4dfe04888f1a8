package host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.Notification;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.RecordingNotifier;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.client.TestRestTemplate;
import org.springframework.context.annotation.Import;
import org.springframework.test.annotation.DirtiesContext;

/** Real workers and the real clock. Only Slack is replaced. */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {
            "server.address=127.0.0.1",
            "spring.security.user.password=made-up",
            "spring.security.user.roles=WATCHPOST_OPERATOR"
        })
@Import(RecordingNotifier.class)
@DirtiesContext
class TransactionsTest extends OnPostgres {
    @Autowired
    AgentRuntime runtime;

    @Test
    void slowTransactionsGiveAnAlertEachAndRolledBackOnesNone(
            @Autowired Tickets tickets, @Autowired RecordingNotifier slack) throws Exception {
        ExecutorService clerks = Executors.newFixedThreadPool(8);
        List<Callable<Object>> work = LongStream.range(0, 220)
                .mapToObj(id -> Executors.callable(() -> tickets.open(id, () -> {
                    LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
                    if (id % 11 == 0) {
                        throw new IllegalStateException("rolled back");
                    }
                })))
                .toList();
        clerks.invokeAll(work);
        clerks.shutdown();

        assertThat(runtime.awaitIdle(Duration.ofMinutes(2))).isTrue();
        assertThat(slack.posted())
                .extracting(Notification::title)
                .hasSize(200)
                .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 220)
                        .filter(id -> id % 11 != 0)
                        .mapToObj(id -> "Ticket " + id)
                        .toList());
        assertThat(runtime.events(Query.all().limit(1000)).items()).hasSize(200);
    }

    @Test
    void theConsoleIsBehindSecurityAndHealthIsReported(@Autowired TestRestTemplate anybody) {
        TestRestTemplate operator = anybody.withBasicAuth("user", "made-up");

        assertThat(anybody.getForEntity("/watchpost/api/agents", Map.class)
                        .getStatusCode()
                        .value())
                .isEqualTo(401);
        assertThat(operator.getForObject("/watchpost/api/agents", String.class)).contains("new-ticket");
        assertThat(operator.postForEntity("/watchpost/api/agents/new-ticket/resume", Map.of(), String.class)
                        .getStatusCode()
                        .is2xxSuccessful())
                .isTrue();
        assertThat(anybody.getForObject("/actuator/health", String.class)).contains("\"watchpost\":{\"status\":\"UP\"");
    }
}
