package dev.watchpost.demo;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.alert.Notification;
import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.demo.log.Mapping;
import dev.watchpost.demo.log.TicketEvent;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.salesforce.SalesforceAccountTool;
import dev.watchpost.salesforce.SalesforceCredentials;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.testsupport.SharedData;
import dev.watchpost.time.SimulatedClock;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The one sample agent that the demo cannot run, wired here to the real Salesforce tool and a made-up org on loopback. */
class CreditLimitChurnTest {
    private final RecordingNotifier notifier = new RecordingNotifier();
    private final List<String> orgQueries = new CopyOnWriteArrayList<>();
    private HttpServer org;
    private String orgUrl;

    @BeforeEach
    void startOrg() throws IOException {
        org = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        orgUrl = "http://127.0.0.1:" + org.getAddress().getPort();
        org.createContext("/", exchange -> {
            orgQueries.add(String.valueOf(exchange.getRequestURI().getQuery()));
            byte[] body = (exchange.getRequestURI().getPath().endsWith("/token")
                            ? "{\"access_token\": \"token\", \"instance_url\": \"" + orgUrl + "\"}"
                            : """
                            {"done": true, "totalSize": 1, "records": [{"Id": "001", "Name": "Made-up Bakery", "Tier__c": "Gold",
                             "Account_Manager__r": {"Name": "Manager One"}}]}""")
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(body);
            }
        });
        org.start();
    }

    @AfterEach
    void stopOrg() {
        org.stop(0);
    }

    @Test
    void showsOnlyCustomersWhoSpeakOfALimitAndAlertsWithTheAccountsOwners(@TempDir Path folder) throws IOException {
        Path tickets = Files.writeString(folder.resolve("log.csv"), """
                ticket,time,assignee,status,business_id,role,text
                leaving,2026-03-02 09:00,a,open,B-6,customer,Our Credit Limit is too low
                leaving,2026-03-02 09:01,a,open,,customer,We will move to another bank
                asking,2026-03-02 10:00,a,open,B-7,customer,May we have a higher card limit?
                other-matter,2026-03-02 11:00,a,open,B-8,customer,We will move to another bank
                other-matter,2026-03-02 11:01,a,open,,agent,Is it about your credit limit?
                """);
        ScriptedModel model = ScriptedModel.reacting(CreditLimitChurnTest::judge);
        SimulatedClock clock = SimulatedClock.at(Instant.parse("2026-03-02T09:00:00Z"));
        List<AgentDefinition> churn =
                AgentFiles.load(SharedData.projectRoot().resolve("samples/agents/credit-limit-churn.md"));

        try (var log = TicketLog.read(tickets, Mapping.defaults());
                Stream<TicketEvent> events = log.events(log.end().orElseThrow());
                var desk = HelpDesk.create(ZoneOffset.UTC);
                var runtime = DeskRuntime.builder(desk, churn, model)
                        .tools(SalesforceAccountTool.builder(
                                        tenant -> Optional.of(SalesforceCredentials.of(orgUrl, "app", "secret")))
                                .build())
                        .store(JdbcStore.temporary())
                        .notifier(notifier)
                        .clock(clock)
                        .build()) {
            runtime.start();
            events.forEachOrdered(event -> {
                clock.advanceTo(event.time());
                runtime.publish(desk.apply(event));
            });
            clock.advance(Duration.ofMinutes(10));
        }

        assertThat(Judge.shownTo(model))
                .extracting(row -> row.get("subject").asText())
                .containsExactly("leaving", "asking");
        assertThat(orgQueries).last().asString().contains("B-6");
        assertThat(notifier.posted())
                .extracting(Notification::channel, Notification::title)
                .containsExactly(tuple("#account-risk", "Churn signal (Gold), for Manager One"));
    }

    private static ScriptedReply judge(ScriptedTurn turn) {
        JsonNode row = Judge.rows(turn.input()).get(0);
        if (!row.toString().contains("another bank")) {
            return turn.index() == 0 ? call("pass_over", Judge.passOver(row)) : say("Done.");
        }
        if (turn.index() > 1) {
            return say("Done.");
        }
        if (turn.index() == 0) {
            return call(
                    "salesforce_account",
                    Map.of("businessId", row.at("/row/business_id").asText()));
        }
        JsonNode account = turn.lastJson().at("/accounts/0");
        String title = "Churn signal (" + account.get("tier").asText() + "), for "
                + account.get("accountManager").asText();
        return call("alert_conversation", Judge.alert(row, title));
    }
}
