package dev.watchpost.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentContext;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testsupport.Postgres;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.tool.Tool;
import dev.watchpost.trigger.Event;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** One application on PostgreSQL and a loopback port, under Boot's default security. */
@Tag("slow")
class ApplicationTest {
    record Id(long id) {}

    @EnableAutoConfiguration
    static class Host {
        @Bean
        SimulatedClock clock() {
            return SimulatedClock.at(Instant.parse("2026-03-02T13:00:00Z"));
        }

        @Bean
        RecordingNotifier notifier() {
            return new RecordingNotifier();
        }

        @Bean(defaultCandidate = false)
        Notifier pager() {
            return new RecordingNotifier();
        }

        @Bean
        TagLedger ledger() {
            return TagLedger.inMemory();
        }

        @Bean
        MemoryStore memory() {
            return MemoryStore.inMemory();
        }

        @Bean
        Tool escalate(ApplicationEventPublisher events) {
            return Tool.of("escalate", "Wakes the other agents.", Id.class, (ticket, context) -> {
                events.publishEvent(updated(ticket.id()));
                return "escalated";
            });
        }

        @Bean
        Agent escalator() {
            return new Agent() {
                @Override
                public AgentDefinition definition() {
                    return AgentDefinition.builder("escalator")
                            .name("Escalator")
                            .tools("escalate", "memory")
                            .build();
                }

                @Override
                public String run(AgentContext context) {
                    context.call("memory_create", Map.of("path", "/memories/notes/last.md", "content", "9"));
                    return context.call("escalate", Map.of("id", 9)).content();
                }
            };
        }

        @Bean
        MeterRegistry meters() {
            return new SimpleMeterRegistry();
        }

        @Bean
        InMemoryUserDetailsManager users() {
            return new InMemoryUserDetailsManager(Stream.of("WATCHPOST_OPERATOR", "WATCHPOST_VIEWER", "CUSTOMER")
                    .map(role -> User.withUsername(role)
                            .password("{noop}secret")
                            .roles(role)
                            .build())
                    .toList());
        }
    }

    private static ConfigurableApplicationContext application;
    private static AgentRuntime runtime;
    private static TransactionTemplate transactions;

    @BeforeAll
    static void start() {
        application = SpringApplication.run(
                Host.class,
                "--server.port=0",
                "--server.address=127.0.0.1",
                "--spring.main.banner-mode=off",
                "--spring.datasource.url=" + Postgres.newDatabase().getUrl(),
                "--spring.datasource.username=postgres",
                // So that nothing is committed by the way, as a connection goes back to the pool.
                "--spring.datasource.hikari.auto-commit=false",
                "--watchpost.data.allow=tickets",
                "--watchpost.webhooks.github.secret=old,new");
        runtime = application.getBean(AgentRuntime.class);
        transactions = application.getBean(TransactionTemplate.class);
        transactions.executeWithoutResult(unused -> jdbc().execute("CREATE TABLE tickets (id BIGINT, title TEXT)"));
    }

    @AfterAll
    static void stop() {
        application.close();
        assertThatThrownBy(runtime::runs).isInstanceOf(StoreUnavailableException.class);
    }

    @Test
    void anEventWaitsForItsTransactionAndGoesWithItsRollback() {
        transactions.executeWithoutResult(transaction -> {
            save(1);
            runtime.publish(updated(1));
            assertThat(posted()).doesNotContain("Urgent: 1");
        });
        transactions.executeWithoutResult(transaction -> {
            runtime.publish(updated(2));
            transaction.setRollbackOnly();
        });

        assertThat(posted()).containsOnlyOnce("Urgent: 1");
        assertThat(runtime.explain(2)).isEmpty();
    }

    @Test
    void anEventFromAfterTheCommitOrFromAReadOnlyTransactionIsStored() {
        transactions.executeWithoutResult(transaction -> {
            IntStream.of(3, 4, 5).forEach(ApplicationTest::save);
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    runtime.publish(updated(3));
                }

                @Override
                public void afterCompletion(int status) {
                    runtime.publish(updated(4));
                }
            });
        });
        TransactionTemplate reading = new TransactionTemplate(transactions.getTransactionManager());
        reading.setReadOnly(true);
        reading.executeWithoutResult(transaction -> runtime.publish(updated(5)));

        assertThat(posted()).contains("Urgent: 3", "Urgent: 4", "Urgent: 5");
    }

    @Test
    void anEventFromATransactionOnAnotherDatabaseWaitsForItsCommit() {
        TransactionTemplate elsewhere = new TransactionTemplate(new JdbcTransactionManager(Postgres.newDatabase()));
        transactions.executeWithoutResult(transaction -> IntStream.of(6, 7).forEach(ApplicationTest::save));

        elsewhere.executeWithoutResult(transaction -> {
            runtime.publish(updated(6));
            assertThat(posted()).doesNotContain("Urgent: 6");
        });
        elsewhere.executeWithoutResult(transaction -> {
            runtime.publish(updated(7));
            transaction.setRollbackOnly();
        });

        assertThat(posted()).contains("Urgent: 6").doesNotContain("Urgent: 7");
    }

    @Test
    void theApplicationsOwnAgentToolLedgerAndMemoryAreUsedAndCounted() {
        transactions.executeWithoutResult(transaction -> save(9));

        runtime.run("escalator");

        assertThat(posted()).contains("Urgent: 9");
        assertThat(application.getBean("pager", RecordingNotifier.class).posted())
                .extracting(Notification::title)
                .contains("Urgent: 9");
        assertThat(application.getBean(TagLedger.class).tags("default", List.of("9")))
                .containsKey("9");
        AgentMemory memory =
                AgentMemory.of(application.getBean(MemoryStore.class), "default", "escalator", InstantSource.system());
        assertThat(memory.entries()).hasSize(1);
        MeterRegistry meters = application.getBean(MeterRegistry.class);
        assertThat(meters.get("watchpost.runs")
                        .tag("agent", "escalator")
                        .counter()
                        .count())
                .isEqualTo(1);
        assertThat(meters.get("watchpost.store.up").gauge().value()).isEqualTo(1);
        assertThat(application
                        .getBean("watchpostHealthIndicator", HealthIndicator.class)
                        .health()
                        .getDetails())
                .containsEntry("queuedRuns", 0L);
    }

    @Test
    void springSecurityGuardsTheConsoleAndStillGuardsTheRest() throws Exception {
        String runs = "/watchpost/api/agents/urgent/pause";

        assertThat(send("/anything", null)).isEqualTo(401);
        assertThat(send("/watchpost/api/agents", null)).isEqualTo(401);
        assertThat(send("/watchpost/api/agents", null, as("CUSTOMER"))).isEqualTo(401);
        assertThat(send("/watchpost/api/agents", null, as("WATCHPOST_VIEWER"))).isEqualTo(200);
        assertThat(send("/watchpost/", null, as("WATCHPOST_VIEWER"))).isEqualTo(200);
        assertThat(send(runs, "{}", as("WATCHPOST_VIEWER"))).isEqualTo(403);
        String[] operator = as("WATCHPOST_OPERATOR");
        assertThat(send(runs, "{}", operator[0], operator[1], "Sec-Fetch-Site", "cross-site"))
                .isEqualTo(403);
        assertThat(send(runs.replace("urgent/pause", "urgent/resume"), "{}", operator))
                .isBetween(200, 204);
    }

    @Test
    void aWebhookNeedsItsSignatureAndNoUser() throws Exception {
        String body =
                "{\"action\": \"opened\", \"issue\": {\"id\": 1, \"number\": 1}, \"repository\": {\"full_name\": \"a/b\"}}";
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec("new".getBytes(UTF_8), "HmacSHA256"));
        String signature = "sha256=" + HexFormat.of().formatHex(mac.doFinal(body.getBytes(UTF_8)));
        String path = "/watchpost/webhooks/github";

        assertThat(send(path, body, "X-GitHub-Event", "issues", "X-GitHub-Delivery", "1"))
                .isEqualTo(401);
        assertThat(send(
                        path,
                        body,
                        "X-GitHub-Event",
                        "issues",
                        "X-GitHub-Delivery",
                        "1",
                        "X-Hub-Signature-256",
                        signature))
                .isBetween(200, 202);
        assertThat(runtime.events(Query.all()).items()).extracting(Event::type).containsOnlyOnce("github_issue_opened");
    }

    private static Event updated(long id) {
        return Event.of("ticket_updated", Map.of("ticket", Map.of("id", id)));
    }

    private static JdbcTemplate jdbc() {
        return application.getBean(JdbcTemplate.class);
    }

    private static void save(int id) {
        jdbc().update("INSERT INTO tickets VALUES (?, ?)", id, String.valueOf(id));
    }

    /** On another thread, as the workers would be. */
    private static List<String> posted() {
        CompletableFuture.runAsync(
                        () -> application.getBean(SimulatedClock.class).advance(Duration.ofSeconds(10)))
                .join();
        return application.getBean("notifier", RecordingNotifier.class).posted().stream()
                .map(Notification::title)
                .toList();
    }

    private static String[] as(String user) {
        return new String[] {
            "Authorization", "Basic " + Base64.getEncoder().encodeToString((user + ":secret").getBytes(UTF_8))
        };
    }

    private static int send(String path, String json, String... headers) throws Exception {
        String port = application.getEnvironment().getProperty("local.server.port");
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("Accept", "application/json");
        if (headers.length > 0) {
            request.headers(headers);
        }
        if (json != null) {
            request.header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofString(json));
        }
        return HttpClient.newHttpClient()
                .send(request.build(), HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }
}
