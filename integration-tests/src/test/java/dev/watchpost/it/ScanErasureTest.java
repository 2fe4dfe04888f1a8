package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.run.Run;
import dev.watchpost.run.RunStatus;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.tools.AlertTools;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A scan has no subject of its own, and what it leaves may still speak of one. */
class ScanErasureTest extends WithCrews {
    private static final ScriptedReply DIGEST = call("slack-send-leads", Map.of("text", "Tickets 1 and 2"));

    private void start(String frontMatter, ScriptedReply... replies) {
        test.start(builder -> builder.data(new Tickets(folder).urgent(2).data())
                .model(ScriptedModel.of(replies))
                .tools(AlertTools.create())
                .tools(AlertTools.channels("#leads"))
                .agents(agent("scan", "tools: [alert_conversation, slack-send-leads]\n" + frontMatter))
                .workflows(workflow(
                        "steps: [{name: draft, agent: scan}, {name: post, output_kind: draft, destination: '#out'}]")));
    }

    private void assertErasedOnlyWith(int subject) {
        test.runtime().erase(99);
        assertThat(place.count("wp_alerts")).isPositive();

        test.runtime().erase(subject);
        test.clock().runDue();

        assertThat(List.of("wp_alerts", "wp_approvals", "wp_artifacts", "wp_steps"))
                .allSatisfy(table -> assertThat(place.count(table)).as(table).isZero());
    }

    @Test
    void itsDigestGoes() {
        start(Tickets.WATCH, DIGEST, say("Done."));
        test.run("scan");

        assertErasedOnlyWith(2);
    }

    @Test
    void whatItsWorkflowPublishedGoes() {
        start(Tickets.WATCH, say("Tickets 1 and 2"));
        test.run("flow");

        assertErasedOnlyWith(2);
    }

    @Test
    void oneThatWaitsIsFoundByItsRows() {
        start("autonomy: review_external\n" + Tickets.WATCH, DIGEST);
        Run run = test.run("scan");

        assertErasedOnlyWith(2);
        assertThat(now(run).status()).isEqualTo(RunStatus.CANCELLED);
    }

    @Test
    void oneThatWaitsIsFoundByItsCall() {
        start(
                "autonomy: review_external",
                call("alert_conversation", Map.of("conversationId", 7, "tag", "odd", "title", "Look")));
        Run run = test.run("scan");

        assertErasedOnlyWith(7);
        assertThat(now(run).status()).isEqualTo(RunStatus.CANCELLED);
    }
}
