package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.agent.AgentFiles;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.tools.AlertTools;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An hourly scan that reports its rows in one message, and so tags none. */
@NotAboutStorage
class DigestScanTest extends WithCrews {
    private static final Duration HOUR = Duration.ofHours(1);

    private void start(String frontMatter) {
        test.start(builder -> builder.data(new Tickets(folder).urgent(2).data())
                .model(ScriptedModel.reacting(turn -> turn.answers().isEmpty()
                        ? call("slack-send-leads", Map.of("text", "Tickets 1 and 2"))
                        : say("Done.")))
                .tools(AlertTools.channels("#leads"))
                .agents(agent(
                        "scan",
                        "tools: [slack-send-leads]\ntriggers: [{cron: '0 * * * *'}]\n" + frontMatter + Tickets.WATCH)));
    }

    @Test
    void rowsAreShownAgainUntilADigestOfThemArrives() {
        start("");
        test.notifier().rejectNext("channel_not_found");

        test.clock().advance(HOUR);
        assertThat(postedTo("#leads")).isEmpty();

        test.clock().advance(HOUR.multipliedBy(3));
        assertThat(postedTo("#leads")).containsExactly("Tickets 1 and 2");
    }

    @Test
    void aDigestThatWaitsForApprovalIsNotProposedAgainAtEachSlot() {
        start("autonomy: review_external\n");

        test.clock().advance(HOUR.multipliedBy(3));
        approve();
        test.clock().advance(HOUR);

        assertThat(queue()).isEmpty();
        assertThat(postedTo("#leads")).containsExactly("Tickets 1 and 2");
    }

    @Test
    void theModelAndTheOperatorsHearOfRowsThatDidNotFit() {
        ScriptedModel model = ScriptedModel.of(say("Nothing to say."));
        test.start(builder -> builder.data(new Tickets(folder).urgent(5).data())
                .model(model)
                .operatorChannel("#ops")
                .agents(AgentFiles.parse("scan.md", "---\nlimits: {alerts: 2}\n" + Tickets.WATCH + "---\nSum up.")));

        test.run("scan");

        assertThat(model.lastTurn().input()).contains("\"watch_rows_left_for_the_next_run\":3");
        assertThat(postedTitles()).containsExactly("scan: 3 more wait for the next run");
    }
}
