package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.backtest.Backtest;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.Step;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.tools.AlertTools;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

@NotAboutStorage
class MaskingTest extends OnBothDatabases {
    private static final String CARD = "4111111111111111";

    private final List<Step> heard = new ArrayList<>();
    private final ScriptedModel model = ScriptedModel.of(
            call("query_data", Map.of("sql", "SELECT title, CAST(substr(title, 6) AS INTEGER) AS n FROM q_tickets")),
            call("alert_conversation", Map.of("conversationId", 1, "tag", "urgent", "title", "Card [card]")),
            say("Done."),
            say("Nothing to report."));

    private Run run(UnaryOperator<String> mask) {
        Tickets tickets = new Tickets(folder).urgent(1);
        tickets.execute("UPDATE tickets SET title = 'Card' || char(10) || '" + CARD + "'");
        test.start(builder -> builder.model(model)
                .mask(mask)
                .data(tickets.data())
                .tools(AlertTools.create())
                .listener(new RunListener() {
                    @Override
                    public void stepFinished(Run run, Step step) {
                        heard.add(step);
                    }
                })
                .agents(agent("watcher", "tools: [query_data, alert_conversation]\n" + Tickets.WATCH)));
        test.runtime().memory("watcher").create("seed", AgentMemory.CORE + "cards.md", "Watch card " + CARD);
        return test.run("watcher");
    }

    @Test
    void neitherTheModelNorAListenerSeesWhatIsMaskedEvenAfterAnEscapedLineBreak() {
        Run run = run(text -> text.replaceAll("\\b[0-9]{16}\\b", "[card]"));

        ScriptedTurn turn = model.lastTurn();
        assertThat(List.of(
                        turn.system(),
                        turn.input(),
                        turn.answersOf("query_data").get(0).content()))
                .allSatisfy(text -> assertThat(text).contains("[card]").doesNotContain(CARD));
        assertThat(heard)
                .isNotEmpty()
                .noneMatch(step -> step.output().toString().contains(CARD));
        assertThat(test.runtime().runs().steps(run.id()))
                .as("the store keeps the original")
                .anyMatch(step -> step.output().toString().contains(CARD));
        assertThat(postedTitles()).containsExactly("Card [card]");
    }

    @Test
    void aBacktestIsMaskedToo() {
        run(text -> text.replace(CARD, "[card]"));
        int live = model.requests().size();

        test.runtime()
                .backtests()
                .run(Backtest.builder(JdbcStore::temporary)
                        .agents(List.of(agent("tried", "triggers: {cron: 0 9 * * *}\n" + Tickets.WATCH)))
                        .period(START.minus(Duration.ofDays(1)), START)
                        .build());

        assertThat(model.requests()).hasSizeGreaterThan(live);
        assertThat(model.lastTurn().input()).contains("[card]").doesNotContain(CARD);
    }

    @Test
    void aMaskThatThrowsLetsNothingThrough() {
        Run run = run(text -> {
            throw new IllegalStateException(text);
        });

        assertThat(run.status()).isEqualTo(RunStatus.FAILED);
        assertThat(run.detail()).contains("mask").doesNotContain(CARD);
        assertThat(model.requests()).isEmpty();
        assertThat(heard).isEmpty();
    }
}
