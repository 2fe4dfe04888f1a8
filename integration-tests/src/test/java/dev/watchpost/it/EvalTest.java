package dev.watchpost.it;

import static dev.watchpost.testkit.EvalAssertions.assertNoRegression;
import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.Limits;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.alert.Silence;
import dev.watchpost.backtest.eval.Eval;
import dev.watchpost.backtest.eval.EvalReport;
import dev.watchpost.backtest.eval.EvalSet;
import dev.watchpost.backtest.eval.Scorer;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.spend.Price;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.tool.Tool;
import dev.watchpost.tools.AlertTools;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The scripted model follows the instructions that it is given, so a changed prompt changes what it does. */
@NotAboutStorage
class EvalTest extends OnBothDatabases {
    record Mail(String to, String html) {}

    private static final String LOOK_UP = "SELECT title FROM q_tickets t WHERE {{subject t.id}}";
    private static final AgentDefinition GOOD = told("Alert on outages.");

    private final ScriptedModel model = ScriptedModel.reacting(EvalTest::reply).named("scripted");
    private Tickets tickets;
    private Path baseline;

    @BeforeEach
    void createTickets() {
        tickets = new Tickets(folder).urgent(4);
        tickets.execute("UPDATE tickets SET title = 'outage' WHERE id <= 2");
        baseline = folder.resolve("baselines/watcher.json");
    }

    private static AgentDefinition told(String instructions) {
        return agent(
                        "watcher",
                        "tools: [query_data, alert_conversation]\ntriggers: [{event: ticket_updated, subject: ticket.id}]\n"
                                + Tickets.WATCH)
                .toBuilder()
                .instructions(instructions)
                .build();
    }

    private static ScriptedReply reply(ScriptedTurn turn) {
        if (turn.index() == 0) {
            return call("query_data", Map.of("sql", turn.system().contains("Improvise") ? "SELECT 1" : LOOK_UP));
        }
        boolean alerts = turn.index() == 1
                && (turn.system().contains("Alert on everything")
                        || (turn.system().contains("outages")
                                && turn.lastAnswer().content().contains("outage")));
        String id = turn.input().replaceAll("(?s).*\"subject\":\"(\\d+)\".*", "$1");
        return alerts
                ? call("alert_conversation", Map.of("conversationId", id, "tag", "urgent", "title", "Look"))
                : say("Done.");
    }

    /** Four real runs, of which two alerted. The tickets are then gone, so only what was frozen can answer. */
    private EvalSet cut(Consumer<RuntimeBuilder> more) {
        test.start(builder -> more.accept(builder.data(tickets.data())
                .model(model)
                .tools(AlertTools.create())
                .agents(GOOD)));
        test.runtime().memory("watcher").create("1", AgentMemory.CORE + "a.md", "First\n\n### Not an entry");
        test.runtime().memory("watcher").create("2", AgentMemory.NOTES + "b.md", "Second");
        List.of(1, 2, 3, 4, 99).forEach(id -> test.publish(updated(id)));
        Path file = folder.resolve("cases.jsonl");
        test.runtime().evals().cut(Query.all().agent("watcher")).write(file);
        tickets.execute("DELETE FROM tickets");
        return EvalSet.load(file);
    }

    private EvalReport score(EvalSet cases, Agent agent, Consumer<Eval.Builder> more) {
        Eval.Builder eval = Eval.builder(JdbcStore::temporary, cases).agents(List.of(agent));
        more.accept(eval);
        return test.runtime().evals().run(eval.build());
    }

    private EvalReport score(EvalSet cases, Agent agent) {
        return score(cases, agent, eval -> {});
    }

    private EvalSet written(String text) throws IOException {
        return EvalSet.load(Files.writeString(folder.resolve("cases.jsonl"), text));
    }

    @Test
    void theSameAgentIsAskedTheSameAndKeepsItsBaseline() {
        EvalSet cases = cut(builder -> {});
        List<ChatRequest> live = model.requests();

        EvalReport report = score(cases, GOOD);

        assertThat(report.scores()).containsOnlyKeys("completed", "same_queries", "precision", "recall", "silence");
        assertThat(report.scores().values()).containsOnly(1.0);
        assertThat(report.modelCalls()).isEqualTo(10);
        ChatRequest again = model.requests().get(live.size() + 1);
        assertThat(again.systemText()).isEqualTo(live.get(1).systemText()).contains("Not an entry", "b.md");
        assertThat(again.messages().get(0)).isEqualTo(live.get(1).messages().get(0));
        assertThat(test.notifier().posted()).hasSize(2);
        assertThat(test.runs()).hasSize(5);
        assertThat(test.runtime().evals().cut(Query.all().limit(2)).cases())
                .extracting(json -> json.path("subject").asText())
                .containsExactly("3", "4");

        assertThatThrownBy(() -> assertNoRegression(report, baseline)).hasMessageContaining("no baseline");
        report.saveBaseline(baseline);
        assertNoRegression(report, baseline);
        assertThatThrownBy(() ->
                        score(EvalSet.of(cases.cases().subList(0, 1)), GOOD).regressions(baseline, 0))
                .hasMessageContaining("save a new baseline");
    }

    @Test
    void anEvalInWhichRunsFailedGivesNoBaseline() {
        EvalSet cases = cut(builder -> {});
        EvalReport report = score(
                cases,
                GOOD.toBuilder().limits(Limits.defaults().withModelCalls(1)).build());

        assertThatThrownBy(() -> report.saveBaseline(baseline)).hasMessageContaining("a run failed");
        assertThat(baseline).doesNotExist();
    }

    @Test
    void aWorseAgentFailsTheRegressionCheck() {
        EvalSet cases = cut(builder -> {});
        score(cases, GOOD).saveBaseline(baseline);

        EvalReport noisy = score(cases, told("Alert on everything."));
        EvalReport lost = score(cases, told("Improvise, and alert on outages."));
        WatchQuery other = WatchQuery.of("urgent", GOOD.watch().get(0).sql().replace("urgent", "low"));

        assertThat(noisy.scores()).contains(entry("precision", 0.5), entry("recall", 1.0), entry("silence", 0.0));
        assertThatThrownBy(() -> assertNoRegression(noisy, baseline))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("precision fell from 1 to 0.5", "did not expect urgent on 3");
        assertThat(noisy.regressions(baseline, 0.5)).singleElement().asString().startsWith("silence");
        assertThat(lost.regressions(baseline, 0)).anyMatch(line -> line.contains("missed urgent on 2"));
        assertThat(lost.warnings()).anyMatch(line -> line.contains("has no result"));
        assertThat(score(cases, GOOD.toBuilder().watch(other).build()).regressions(baseline, 0))
                .singleElement()
                .asString()
                .contains("backtest it");
    }

    @Test
    void aJudgeScoresByItsRubricAndCountsTowardsTheCap() {
        ScriptedModel judge = ScriptedModel.of(
                        say("```json\n{\"reason\": \"Vague.\", \"score\": 0.5}\n```"),
                        say("{\"score\": 1}"),
                        say("{\"score\": 7}"),
                        say("Fine!"))
                .named("judge");
        EvalSet cases = cut(builder -> builder.model("strict", judge)
                .price("judge", Price.perMillion("1", "1"))
                .price("scripted", Price.perMillion("1", "1")));

        EvalReport report = score(cases, GOOD, eval -> eval.judge("clarity", "Titles say what is wrong.", "strict"));
        EvalReport capped = score(cases, GOOD, eval -> eval.spendingCap(BigDecimal.ZERO));

        assertThat(report.scores()).containsEntry("clarity", 0.375);
        assertThat(judge.requests().get(0).systemText()).contains("Titles say what is wrong.");
        assertThat(judge.requests().get(0).messages().toString())
                .contains("\"title\":\"Look\"")
                .doesNotContain("expect");
        assertThat(report.modelCalls()).isEqualTo(14);
        assertThat(capped.modelCalls()).isZero();
        assertThat(capped.scores()).containsEntry("completed", 0.0);
        assertThatThrownBy(() -> capped.saveBaseline(baseline)).hasMessageContaining("spending cap");
    }

    @Test
    void digestsAndMailsAreScoredAndNotSent() throws IOException {
        List<Mail> mailed = new ArrayList<>();
        Map<String, Object> sound =
                Map.of("text", "## Stale\n1. [2](https://desk.test/2), since 2026-01-01\n2. [1](https://desk.test/1)");
        test.start(builder -> builder.tools(
                        AlertTools.channels("#leads"),
                        Tool.of("mail", "Mails.", Mail.class, (mail, context) -> mailed.add(mail)))
                .model(ScriptedModel.of(
                        call("slack-send-leads", sound), say("Done."),
                        call("slack-send-leads", Map.of("text", "**Old\n- 1\n- 2"))
                                        .andCall("slack-send-leads", sound),
                                say("Done."),
                        call("mail", Map.of("to", "a", "html", "<p><b>Stale</p>")), say("Done."))));
        EvalSet cases = written("""
                \uFEFF\r
                {"id": 1, "agent": "digest", "now": "2026-03-02T09:00:00-05:00", "expect": {"messages": 1}, \
                "watch": {"urgent": {"rows": [{"subject": 1, "opened": "2026-02-01"}, {"subject": 2, "opened": "2026-01-01"}]}}}\r
                """);
        AgentDefinition digest = agent("digest", "tools: [slack-send-leads, mail]\n" + Tickets.WATCH);
        Consumer<Eval.Builder> scorers = eval -> eval.scorer("one", Scorer.oneMessage())
                .scorer("sections", Scorer.sections("Stale"))
                .scorer("order", Scorer.oldestFirst("subject", "opened"))
                .scorer("mrkdwn", Scorer.wellFormedMrkdwn())
                .scorer(
                        "links",
                        Scorer.links(
                                Pattern.compile("(?<=- )\\d"),
                                link -> link.getHost().equals("desk.test")));

        assertThat(score(cases, digest, scorers).scores())
                .hasSize(6)
                .allSatisfy((name, score) -> assertThat(score).isEqualTo(1));
        assertThat(score(cases, digest, scorers).scores().values()).containsExactly(1.0, 0.0, 0.0, 0.0, 0.0, 0.0);
        assertThat(score(cases, digest, eval -> eval.scorer("html", Scorer.wellFormedHtml()))
                        .cases()
                        .get("1")
                        .get("html")
                        .note())
                .isEqualTo("</p> is out of place");
        assertThat(mailed).isEmpty();
        assertThat(test.notifier().attempts()).isEmpty();
    }

    @Test
    void aBadDataSetNamesItsLine() {
        String sound = "{\"id\": \"a\", \"agent\": \"x\", \"now\": \"2026-03-02T14:00:00Z\", \"expect\": {}}\n";

        assertThatThrownBy(() -> written(sound + "\n{oops")).hasMessageStartingWith("cases.jsonl:3: not valid JSON");
        assertThatThrownBy(() -> written(sound + sound)).hasMessageContainingAll("cases.jsonl:2", "earlier case");
        assertThatThrownBy(() -> written(sound.replace("{}", "{\"alert\": []}")))
                .hasMessageContainingAll("cases.jsonl:1", "alerts");
        assertThatThrownBy(() -> written(sound.replace("Z", ""))).hasMessageContaining("with an offset");
        assertThatThrownBy(() -> written("\n")).hasMessageContaining("has no cases");
    }

    @Test
    void aBaselineAndQuietHoursDoNotChangeAScore() {
        AgentDefinition calm = GOOD.toBuilder()
                .alerts(Map.of("baseline", true, "quiet_hours", Map.of("from", "12:00", "to", "14:00", "zone", "UTC")))
                .build();

        assertThat(score(cut(builder -> {}), calm).scores())
                .containsEntry("recall", 1.0)
                .containsEntry("silence", 1.0);
    }

    @Test
    void aSilencedAlertCountsNeitherWay() {
        test.start(builder -> builder.model(ScriptedModel.of(
                        call("alert_conversation", Map.of("conversationId", 1, "tag", "urgent", "title", "Look")),
                        say("Done.")))
                .tools(AlertTools.create())
                .agents(agent("free", "tools: [alert_conversation]")));
        test.runtime().alerts().silence(Silence.Scope.of("free", "", ""), START.plusSeconds(60), "", "ana");
        test.run("free");

        assertThat(test.runtime().evals().cut(Query.all()).cases())
                .extracting(json -> json.at("/expect/ignore/0/subject").asText())
                .containsExactly("1");
    }
}
