package host;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.agent.AgentFiles;
import dev.watchpost.llm.AnthropicModel;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.tool.Tool;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.tools.SqlData;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class HostTest {
    record Lookup(String account) {}

    @RegisterExtension
    final TestRuntime test = TestRuntime.at(Instant.parse("2026-03-02T13:00:00Z"));

    @Test
    void runsWhereTheScriptSays() {
        assertThat(Main.where()).isEqualTo(System.getProperty("where"));
    }

    @Test
    void theReadmesAgentAlertsOnceInTwoDays(@TempDir Path folder) throws IOException, SQLException {
        SqlData data = SqlData.readOnly(Main.urgentTicket(folder.resolve("tickets.db")))
                .allow("q_tickets")
                .build();
        test.start(builder -> builder.data(data).agents(AgentFiles.load(Path.of("agents"))));

        test.clock().advance(Duration.ofDays(2));

        assertThat(test.notifier().posted())
                .extracting(alert -> alert.title())
                .containsExactly("Urgent: Card declined");
    }

    @Test
    void theRealClientsCarryAnAlertOverLoopback() {
        Tool tier = Tool.of("tier", "Gives a tier.", Lookup.class, (input, context) -> "gold " + input.account());
        ScriptedModel script = ScriptedModel.of(call("tier", Map.of("account", "acme")))
                .then(turn -> call(
                        "alert_conversation",
                        Map.of(
                                "conversationId",
                                42,
                                "tag",
                                "vip",
                                "title",
                                turn.lastAnswer().content())))
                .then(say("Done."));
        try (var models = LoopbackModelServer.start(script);
                var slack = LoopbackSlack.start(test.clock())) {
            slack.addChannel("#alerts");
            test.start(builder -> builder.model(AnthropicModel.builder()
                            .baseUrl(models.anthropicUrl())
                            .apiKey("made-up-key")
                            .model("made-up-model")
                            .build())
                    .notifier(SlackNotifier.builder()
                            .baseUrl(slack.baseUrl())
                            .token(LoopbackSlack.TOKEN)
                            .build())
                    .tools(AlertTools.create(), tier)
                    .agents(AgentFiles.parse("vips.md", """
                            ---
                            channel: "#alerts"
                            tools: [tier, alert_conversation]
                            ---
                            Alert on tickets of gold accounts.
                            """)));

            assertThat(test.run("vips").output()).isEqualTo("Done.");
            assertThat(slack.messages()).extracting(message -> message.title()).containsExactly("gold acme");
        }
    }
}
