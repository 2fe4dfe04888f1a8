package dev.watchpost.it.crash;

import com.sun.net.httpserver.HttpServer;
import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentContext;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.llm.OpenAiModel;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.tool.Tool;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.tools.SqlData;
import dev.watchpost.trigger.Trigger;
import java.io.IOException;
import java.time.Duration;
import org.sqlite.SQLiteDataSource;

/**
 * One of two releases of a host, in a JVM of its own. The second renames an agent, gives another a tool, adds one in
 * Java and drops a fourth.
 */
final class RollingNode {
    static final String ONLY_IN_JAVA = "This agent is not a prompt.";

    record Nothing() {}

    private RollingNode() {}

    /** Takes the store's JDBC URL, the tickets' file, the model's and Slack's URLs, and the release. */
    public static void main(String[] args) throws IOException {
        SQLiteDataSource tickets = new SQLiteDataSource();
        tickets.setUrl("jdbc:sqlite:" + args[1]);
        int release = Integer.parseInt(args[4]);
        RuntimeBuilder builder = AgentRuntime.builder()
                .store(CrashNode.store(args[0]))
                .data(SqlData.readOnly(tickets).allow("q_tickets").build())
                .model(OpenAiModel.builder().model("scripted").baseUrl(args[2]).build())
                .notifier(SlackNotifier.builder()
                        .token(LoopbackSlack.TOKEN)
                        .baseUrl(args[3])
                        .pace(Duration.ofMillis(5))
                        .build())
                .tools(AlertTools.create())
                .operatorChannel("#operators")
                .pollInterval(Duration.ofMillis(250))
                .release(release)
                .deployOnStart(false)
                .pauseAgentsWithoutFiles(true);
        if (release == 1) {
            builder.agents(
                    watching("plain").noModel().build(),
                    watching("judge").tools("alert_conversation").build(),
                    AgentDefinition.builder("retired").instructions("Rest.").build());
        } else {
            builder.tools(Tool.of("tier", "Gives a tier.", Nothing.class, (input, context) -> "gold"))
                    .agents(
                            watching("direct").renamedFrom("plain").noModel().build(),
                            watching("judge")
                                    .tools("alert_conversation", "tier")
                                    .build(),
                            new Coded());
        }
        AgentRuntime runtime = builder.build();
        runtime.start();
        HttpServer server = CrashNode.listen(runtime);
        runtime.deploys().apply();
        System.out.println("port " + server.getAddress().getPort());
        System.in.read();
        runtime.close();
        Runtime.getRuntime().halt(0);
    }

    private static AgentDefinition.Builder listening(String slug) {
        return AgentDefinition.builder(slug)
                .channel("#alerts")
                .triggers(Trigger.event("ticket_updated").withSubject("ticket"));
    }

    private static AgentDefinition.Builder watching(String slug) {
        return listening(slug)
                .instructions("Alert on every row.")
                .watch(WatchQuery.of("urgent", "SELECT id AS subject FROM q_tickets t WHERE {{subject t.id}}")
                        .withTitle("Direct {subject}"));
    }

    private static final class Coded implements Agent {
        @Override
        public AgentDefinition definition() {
            return listening("coded").instructions(ONLY_IN_JAVA).build();
        }

        @Override
        public String run(AgentContext context) {
            String ticket = context.subject().orElseThrow();
            return context.alerts()
                    .alert(ticket, "seen", "Coded " + ticket, "")
                    .outcome()
                    .name();
        }
    }
}
