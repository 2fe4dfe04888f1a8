package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.refuse;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.doctor.Checkable;
import dev.watchpost.doctor.Checkup;
import dev.watchpost.doctor.Diagnosis;
import dev.watchpost.doctor.Diagnosis.Status;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.model.Usage;
import dev.watchpost.spend.Price;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testsupport.Postgres;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.tools.SqlData;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

class DoctorTest {
    private static final ScriptedReply FIND = call("find_ticket", Map.of("customer", "Ada"));
    private static final ScriptedReply READ = call("read_ticket", Map.of("id", "T-4821"));

    private static List<String> told(Status status, List<Diagnosis> found) {
        return found.stream()
                .filter(each -> each.status() == status)
                .map(Diagnosis::toString)
                .toList();
    }

    private static List<String> failures(RuntimeBuilder builder) {
        return told(Status.FAILED, builder.doctor().run());
    }

    private static List<String> failuresOf(ScriptedReply... replies) {
        return failures(AgentRuntime.builder().model(ScriptedModel.of(replies)));
    }

    private static void execute(DataSource database, String sql) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static PGSimpleDataSource asNewRole(PGSimpleDataSource owner) throws SQLException {
        String role = "role_" + UUID.randomUUID().toString().replace("-", "");
        execute(owner, "CREATE ROLE " + role + " LOGIN PASSWORD 'made-up'");
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(owner.getUrl());
        source.setUser(role);
        source.setPassword("made-up");
        return source;
    }

    @Test
    void aModelThatWorksIsToldWithItsUsageAndCost() {
        Usage usage = new Usage(1_000, 0, 0, 100);
        ScriptedModel model = ScriptedModel.of(
                FIND.withUsage(usage),
                READ.withUsage(usage),
                say("<think>Easy.</think>Marigold.").withUsage(usage),
                say("T-4821").withUsage(usage));

        List<Diagnosis> found = AgentRuntime.builder()
                .model(model)
                .model("same", model)
                .price("scripted", Price.perMillion("3", "15"))
                .doctor()
                .run();

        assertThat(found).allMatch(each -> each.status() == Status.OK);
        assertThat(found)
                .map(Diagnosis::finding)
                .contains("a two-step tool call works", "a second turn works")
                .anyMatch(finding -> finding.startsWith("call 3: it said \"Marigold.\"; 1000 input"))
                .endsWith("in all: 4000 input, 0 cache write, 0 cache read and 400 output tokens, which cost 0.018");
    }

    @Test
    void eachWayInWhichAModelFailsHasItsRemedy() {
        assertThat(failuresOf(say("{\"name\":\"find_ticket\"}")))
                .singleElement()
                .asString()
                .contains("as text", "tool-call parser");
        assertThat(failuresOf(say("Marigold."))).singleElement().asString().contains("without reading");
        assertThat(failuresOf(FIND, READ, say("No idea.")))
                .singleElement()
                .asString()
                .contains("lacks 'marigold'");
        assertThat(failuresOf(FIND, READ, say("Marigold."), say("Which?")))
                .singleElement()
                .asString()
                .contains("a second turn");
        assertThat(failuresOf(say("").cutOff())).singleElement().asString().contains("thinking", "output_tokens");
        assertThat(failuresOf(refuse(""))).singleElement().asString().contains("content filter");
        assertThat(failuresOf(FIND, ScriptedReply.rateLimited(Duration.ofSeconds(41))))
                .singleElement()
                .asString()
                .contains("call 2 failed", "in 41 s");
        assertThat(failures(AgentRuntime.builder().model(ScriptedModel.reacting(turn -> FIND))))
                .singleElement()
                .asString()
                .contains("after 8 calls");
    }

    @Test
    void aPartThatHangsOrThrowsIsAFailureThatQuotesNothing() {
        CompletableFuture<SendResult> never = new CompletableFuture<>();
        List<Diagnosis> found = AgentRuntime.builder()
                .notifier(message -> never.join())
                .model(request -> {
                    throw new IllegalStateException("key hunter2");
                })
                .doctor()
                .postTo("#alerts")
                .timeLimit(Duration.ofMillis(500))
                .run();
        never.cancel(true);

        assertThat(told(Status.FAILED, found)).hasSize(2);
        assertThat(found.toString())
                .contains("did not answer within", "IllegalStateException")
                .doesNotContain("hunter2");
    }

    @Test
    void aLookUpThatMissesItsOwnMessageIsAFailure() {
        Notifier forgetful = new Notifier() {
            @Override
            public SendResult send(Notification message) {
                return new SendResult.Sent("1");
            }

            @Override
            public LookUpResult lookUp(Notification message, Instant since) {
                return new LookUpResult.Absent();
            }
        };

        assertThat(told(
                        Status.FAILED,
                        AgentRuntime.builder()
                                .clock(SimulatedClock.at(Instant.EPOCH))
                                .notifier(forgetful)
                                .doctor()
                                .postTo("#a")
                                .run()))
                .singleElement()
                .asString()
                .contains("twice");
    }

    @Test
    void eachNotifierIsAskedOfItsOwnChannelsAndOnlyOneGetsTheTestMessage() {
        class Pager implements Notifier, Checkable {
            @Override
            public SendResult send(Notification message) {
                return new SendResult.Rejected("nobody asked for a page");
            }

            @Override
            public void checkUp(Checkup checkup) {
                checkup.ok("serves " + checkup.channels());
            }
        }
        RecordingNotifier chat = new RecordingNotifier();
        AgentDefinition agent = AgentFiles.parse("a.md", """
                ---
                channel: "#alerts"
                flags: [late]
                tools: [alert_conversation]
                alerts: {tags: {late: {to: ["#alerts", "pager:support"]}}}
                ---
                Work.
                """);

        List<Diagnosis> found = AgentRuntime.builder()
                .agents(agent)
                .notifier(chat)
                .notifier("pager", new Pager())
                .doctor()
                .postTo("#test")
                .run();

        assertThat(told(Status.OK, found)).contains("OK notifier pager: serves [support]");
        assertThat(told(Status.FAILED, found)).isEmpty();
        assertThat(chat.posted()).hasSize(1);
    }

    @Test
    void aStoreIsCheckedWithoutBeingChanged() throws SQLException {
        PGSimpleDataSource owner = Postgres.newDatabase();
        PGSimpleDataSource stranger = asNewRole(owner);
        JdbcStore strangers = JdbcStore.of(stranger).withPrefix("agents.");

        assertThat(AgentRuntime.builder()
                        .store(JdbcStore.of(owner))
                        .doctor()
                        .run()
                        .toString())
                .contains("PostgreSQL 1", "no tables yet", "pass a pool")
                .doesNotContain("FAILED");
        assertThat(failures(AgentRuntime.builder().store(JdbcStore.of(owner).withoutMigrations())))
                .singleElement()
                .asString()
                .contains("no tables yet", "JdbcStore.ddl");
        assertThat(failures(AgentRuntime.builder().store(strangers)))
                .singleElement()
                .asString()
                .contains("may not create tables");

        try (AgentRuntime runtime = AgentRuntime.builder()
                .store(JdbcStore.of(owner).withPrefix("agents."))
                .notifier(new RecordingNotifier())
                .workers(0)
                .build()) {
            runtime.start();
        }
        assertThat(failures(AgentRuntime.builder().store(strangers)))
                .singleElement()
                .asString()
                .contains("GRANT USAGE");
        execute(
                owner,
                "GRANT USAGE ON SCHEMA agents TO PUBLIC; GRANT ALL ON ALL TABLES IN SCHEMA agents TO PUBLIC; REVOKE DELETE ON agents.format FROM PUBLIC");
        assertThat(failures(AgentRuntime.builder().store(strangers)))
                .singleElement()
                .asString()
                .contains("lacks rights on format.");
        execute(owner, "GRANT DELETE ON agents.format TO PUBLIC");
        assertThat(failures(AgentRuntime.builder().store(strangers))).isEmpty();
        execute(
                owner,
                "ALTER ROLE " + stranger.getUser()
                        + " SET default_transaction_read_only = on; INSERT INTO agents.format VALUES (99)");
        assertThat(failures(AgentRuntime.builder().store(strangers)).toString())
                .contains("read-only", "upgrade Watchpost");
    }

    @Test
    void aSmallPoolIsNamed() {
        HikariConfig config = new HikariConfig();
        config.setDataSource(Postgres.newDatabase());
        config.setMaximumPoolSize(2);
        try (HikariDataSource pool = new HikariDataSource(config)) {
            List<Diagnosis> found = AgentRuntime.builder()
                    .store(JdbcStore.of(pool))
                    .data(SqlData.readOnly(pool).allow("t").build())
                    .doctor()
                    .run();

            assertThat(told(Status.WARNING, found).toString())
                    .contains("only 2 connections", "lower maxConcurrentQueries");
        }
    }

    @Test
    void eachViewAndWatchQueryIsTriedThoughThereAreNoRows() throws SQLException {
        PGSimpleDataSource owner = Postgres.newDatabase();
        execute(
                owner,
                "CREATE TABLE tickets (id int, customer text); CREATE TABLE notes (id int); GRANT SELECT ON tickets TO PUBLIC");
        AgentDefinition agent = AgentFiles.parse("a.md", """
                ---
                model: none
                channel: "#alerts"
                watch:
                  - {tag: good, title: "{Customer} waits", sql: "SELECT id AS subject, customer FROM tickets"}
                  - {tag: no-subject, title: Waits, sql: "SELECT id FROM tickets"}
                  - {tag: typo, title: "{custmer} waits", sql: "SELECT id AS subject, customer FROM tickets"}
                  - {tag: no-column, title: Waits, sql: "SELECT idd AS subject FROM tickets"}
                ---
                """);

        List<Diagnosis> found = AgentRuntime.builder()
                .agents(agent)
                .data(SqlData.readOnly(asNewRole(owner))
                        .allow("tickets", "notes")
                        .build())
                .doctor()
                .run();

        assertThat(told(Status.OK, found)).contains("OK data: watch query a/good has the columns subject, customer");
        assertThat(told(Status.WARNING, found)).isEmpty();
        assertThat(told(Status.FAILED, found))
                .satisfiesExactly(
                        failure -> assertThat(failure).contains("notes", "permission denied", "GRANT SELECT"),
                        failure -> assertThat(failure).contains("a/no-subject", "SELECT id AS subject"),
                        failure -> assertThat(failure).contains("a/typo", "custmer"),
                        failure -> assertThat(failure).contains("a/no-column", "idd"));
    }
}
