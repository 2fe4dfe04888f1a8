package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.agent.internal.RowTemplate;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.backtest.Backtest;
import dev.watchpost.backtest.BacktestReport;
import dev.watchpost.backtest.Backtests;
import dev.watchpost.backtest.PastData;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.Message;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.spend.Price;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.tool.Tool;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.trigger.Event;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BacktestTest extends OnBothDatabases {
    record Refund(int ticket) {}

    private static final Instant FROM = START.minus(Duration.ofDays(10));
    private static final Instant TO = START.minus(Duration.ofDays(5));
    private static final String ON_UPDATE = "triggers: [{event: ticket_updated, subject: ticket.id, debounce: 60s}]\n";
    private static final String NOTE = AgentMemory.CORE + "query.md";

    private final AgentDefinition direct = agent("watcher", "model: none\n" + ON_UPDATE + Tickets.WATCH);
    private final AgentDefinition watched =
            agent("watcher", "tools: [alert_conversation]\n" + ON_UPDATE + Tickets.WATCH);
    private Tickets tickets;

    @BeforeEach
    void createTickets() {
        tickets = new Tickets(folder);
    }

    private static Backtest.Builder backtest(Agent agent) {
        return Backtest.builder(JdbcStore::temporary).agents(List.of(agent)).period(FROM, TO);
    }

    /** Ticket n is updated on day n of the period. */
    private static List<Event> daily(int... ids) {
        return Arrays.stream(ids)
                .mapToObj(id -> updated(id).withTime(FROM.plus(Duration.ofDays(id))))
                .toList();
    }

    private static AgentDefinition only(String condition) {
        return agent(
                "watcher",
                "model: none\n" + ON_UPDATE + Tickets.WATCH.replace("ORDER BY", "AND " + condition + " ORDER BY"));
    }

    private static List<String> subjects(List<BacktestReport.Entry> alerts) {
        return alerts.stream().map(BacktestReport.Entry::subject).toList();
    }

    /** Alerts on each watch row, for 1,000 input tokens a call. */
    private static ScriptedModel eager() {
        return ScriptedModel.reacting(turn -> (turn.index() > 0
                                ? say("Done.")
                                : call(
                                        "alert_conversation",
                                        Map.of(
                                                "conversationId",
                                                turn.input().replaceAll("(?s).*\"subject\":\"(\\d+)\".*", "$1"),
                                                "tag",
                                                "urgent",
                                                "title",
                                                "Look")))
                        .withUsage(new Usage(1000, 0, 0, 0)))
                .named("scripted");
    }

    private Backtests start(Consumer<RuntimeBuilder> more) {
        return test.start(builder -> more.accept(builder.data(tickets.data()).tools(AlertTools.create())))
                .backtests();
    }

    private Backtests start() {
        return start(builder -> {});
    }

    @Test
    void storedEventsGiveTheAlertsThatTheyGaveLive() {
        tickets.urgent(3);
        Backtests backtests = start(builder -> builder.agents(direct));
        test.runtime().publishAll(Collections.nCopies(600, Event.of("noise", Map.of())));
        for (int id : List.of(2, 9, 1, 2)) {
            test.publish(updated(id));
            test.clock().advance(Duration.ofHours(1));
        }
        Instant end = test.clock().instant();
        test.clock().advance(Duration.ofHours(1));
        test.publish(updated(3));

        BacktestReport report =
                backtests.run(backtest(direct).period(START, end).build());

        assertThat(report.events()).isEqualTo(604);
        assertThat(report.tried().runs()).isEqualTo(4);
        assertThat(report.tried().alerts())
                .extracting(BacktestReport.Entry::title)
                .isEqualTo(postedTitles())
                .hasSize(2);
        assertThat(report.tried().alerts().get(0).at()).isEqualTo(START.plusSeconds(60));
        assertThat(report.warnings()).singleElement().asString().contains("read the data as it is today");
    }

    @Test
    void nothingLiveIsTouched() {
        tickets.urgent(1);
        List<String> effects = new ArrayList<>();
        TagLedger ledger = TagLedger.inMemory();
        Agent busy = inJava(agent("busy", ON_UPDATE + "tools: [refund]"), context -> {
            context.call("refund", new Refund(1));
            context.memory().create("op", NOTE, "learned");
            context.alerts().post("#leads", "A digest", "digest");
            return context.alerts().alert("1", "urgent", "Look", "").outcome().name();
        });
        Backtests backtests = start(builder -> builder.agents(busy)
                .ledger(ledger)
                .operatorChannel("#ops")
                .tools(Tool.of("refund", "Pays.", Refund.class, (input, context) -> effects.add("refund")))
                .listener(new RunListener() {
                    @Override
                    public void runStarted(Run run) {
                        effects.add("listener");
                    }
                })
                .subjects(new SubjectLookup() {
                    @Override
                    public Optional<SubjectDetails> find(String tenant, String subject) {
                        return Optional.of(SubjectDetails.none());
                    }

                    @Override
                    public void onAlert(Notification alert) {
                        effects.add("onAlert");
                    }
                }));

        BacktestReport report =
                backtests.run(backtest(busy.definition()).events(daily(1, 2)).build());

        assertThat(subjects(report.tried().alerts())).containsExactly("1");
        assertThat(report.tried().digests())
                .extracting(BacktestReport.Entry::body)
                .containsExactly("A digest", "A digest");
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("written in Java"));
        assertThat(effects).isEmpty();
        assertThat(test.notifier().attempts()).isEmpty();
        assertThat(ledger.tags("default", List.of("1")).getOrDefault("1", Set.of()))
                .isEmpty();
        assertThat(test.runtime().shadowMemory("busy").entries()).isEmpty();
        assertThat(test.runtime().memory("busy").entries()).isEmpty();
        for (String table : List.of("events", "runs", "alerts", "trail", "tags", "backtests")) {
            assertThat(place.column("SELECT tenant FROM wp_" + table)).as(table).isEmpty();
        }
    }

    @Test
    void theLiveStoreIsRefusedAsScratch() {
        Backtests backtests = start();

        assertThatThrownBy(() -> backtests.run(Backtest.builder(() -> store)
                        .agents(List.of(direct))
                        .period(FROM, TO)
                        .build()))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("new, empty store");
        assertThat(test.runtime().agents().list()).isEmpty();
    }

    @Test
    void schedulesSeeTheDataAsOfEachSlot() {
        AgentDefinition paused = agent(
                "watcher", "status: paused\nmodel: none\ntriggers: [{cron: '0 0 * * *', zone: UTC}]\n" + Tickets.WATCH);
        PastData growing = new PastData() {
            @Override
            public WatchSource source() {
                return tickets.data();
            }

            @Override
            public void advanceTo(Instant instant) {
                tickets.urgent((int) Duration.between(FROM, instant).toDays() + 1);
            }
        };

        BacktestReport report = start().run(backtest(paused)
                .data(growing)
                .zone(ZoneId.of("America/New_York"))
                .build());

        assertThat(subjects(report.tried().alerts())).containsExactly("1", "2", "3", "4", "5");
        assertThat(report.toJson().at("/tried/byDay/2026-02-20/watcher~1urgent").asInt())
                .isEqualTo(1);
        assertThat(report.tried().cost()).contains(BigDecimal.ZERO);
        assertThat(report.warnings()).isEmpty();
    }

    @Test
    void aFailureOfTheHostsDataEndsTheBacktest() {
        PastData failing = new PastData() {
            @Override
            public WatchSource source() {
                return tickets.data();
            }

            @Override
            public void advanceTo(Instant instant) {
                throw new IllegalStateException("no snapshot");
            }
        };
        Backtests backtests = start();

        assertThatThrownBy(() -> backtests.run(
                        backtest(direct).events(daily(1)).data(failing).build()))
                .hasMessage("no snapshot");
    }

    @Test
    void twoVersionsAreComparedAndTheReportIsKeptPerTenant() {
        tickets.urgent(9);
        Backtests backtests = start();

        BacktestReport report = backtests.run(backtest(only("id >= 2"))
                .against(List.of(only("id <= 3")))
                .events(daily(4, 3, 9, 2, 1))
                .build());
        backtests.save(report);
        backtests.save(report);

        assertThat(subjects(report.gained())).containsExactly("4");
        assertThat(subjects(report.lost())).containsExactly("1");
        assertThat(subjects(report.unchanged())).containsExactly("2", "3");
        assertThat(backtests.get(report.id()).toJson()).isEqualTo(report.toJson());
        assertThat(backtests.list(Query.all()).items())
                .extracting(BacktestReport::toHtml)
                .containsExactly(report.toHtml());
        assertThatThrownBy(() -> test.runtime().tenant("other").backtests().get(report.id()))
                .isInstanceOf(NotFoundException.class);

        test.runtime().erase(1);
        assertThat(backtests.get(report.id()).toJson().toString())
                .doesNotContain("Ticket 1")
                .contains("Ticket 2");
        backtests.delete(report.id());
        assertThat(backtests.list(Query.all()).items()).isEmpty();
    }

    @Test
    void thePageShowsTicketTextAsTextAndLoadsNothing() {
        tickets.urgent(1).execute("UPDATE tickets SET title = '<script>alert(1)</script> & 100%s'");

        String page = start().run(backtest(direct).events(daily(1)).build()).toHtml();

        assertThat(page)
                .contains("&lt;script&gt;alert(1)&lt;/script&gt; &amp; 100%s", "<svg", "2026-02-21, watcher/urgent: 1")
                .doesNotContain("<script", "src=", "href=", "url(", " style=");
    }

    @Test
    void modelCallsArePricedAndStopBeforeTheCap() {
        tickets.urgent(4);
        ScriptedModel model = eager();
        Backtests backtests = start(builder -> builder.model(model).price("scripted", Price.perMillion("10", "0")));
        Backtest.Builder backtest = backtest(watched).events(daily(1, 2, 3, 4));

        BacktestReport whole = backtests.run(backtest.build());
        assertThat(whole.tried().modelCalls()).isEqualTo(8);
        assertThat(whole.tried().cost()).contains(new BigDecimal("0.08"));
        assertThat(whole.stoppedAt()).isEmpty();

        BigDecimal cap = new BigDecimal("0.10");
        BacktestReport capped = backtests.run(
                backtest.against(List.of(watched)).spendingCap(cap).build());
        assertThat(new BigDecimal("0.01").multiply(BigDecimal.valueOf(model.calls() - 8)))
                .isPositive()
                .isLessThanOrEqualTo(cap);
        assertThat(capped.stoppedAt()).isPresent();
        assertThat(capped.unchanged()).hasSizeBetween(1, 2);
        assertThat(capped.gained()).isEmpty();
        assertThat(capped.lost()).isEmpty();
        assertThat(capped.warnings().get(0)).contains("spending cap of 0.10");
    }

    @Test
    void theCapAlsoStopsAModelThatReportsNoTokens() {
        tickets.urgent(4);
        ChatModel mute =
                request -> ChatReply.of(new Message.Assistant("No.", List.of(), null), StopReason.END, Usage.NONE);
        // A thousandth for each of the 4,096 tokens that a reply may have.
        Backtests backtests = start(builder -> builder.model(mute).price(mute.name(), Price.perMillion("0", "1000")));

        BacktestReport report = backtests.run(backtest(watched)
                .events(daily(1, 2, 3, 4))
                .spendingCap(BigDecimal.TEN)
                .build());

        assertThat(report.stoppedAt()).isPresent();
        assertThat(report.tried().cost().orElseThrow()).isEqualByComparingTo("8.192");
    }

    @Test
    void aModelWithNoPriceHasAnUnknownCostAndCannotBeCapped() {
        tickets.urgent(1);
        Backtests backtests = start(builder -> builder.model(eager()));
        Backtest.Builder backtest = backtest(watched).events(daily(1));

        BacktestReport report = backtests.run(backtest.build());

        assertThat(report.tried().cost()).isEmpty();
        assertThat(report.warnings().get(0)).contains("'scripted' has no price");
        assertThatThrownBy(
                        () -> backtests.run(backtest.spendingCap(BigDecimal.ONE).build()))
                .hasMessageContaining("has no price");
    }

    @Test
    void failedRunsAreExplained() {
        BacktestReport report =
                start().run(backtest(only("nonsense = 1")).events(daily(1, 2)).build());

        assertThat(report.tried().failedRuns()).isEqualTo(2);
        assertThat(report.warnings())
                .anyMatch(warning -> warning.matches("watcher failed 2 runs with watch_failed: .*nonsense.*"));
    }

    @Test
    void aStoredQueryBecomesAWatchQueryThatAlertsTheSameForNothing() {
        tickets.urgent(3).execute("UPDATE tickets SET priority = 'low' WHERE id = 2");
        String sql = "SELECT t.id, t.title FROM q_tickets t WHERE t.priority = 'urgent' ORDER BY t.id LIMIT 50";
        ScriptedModel model = ScriptedModel.reacting(turn -> {
            String id = turn.input().replaceAll("(?s).*\"id\":(\\d+).*", "$1");
            if (turn.index() == 0 && turn.system().contains(sql)) {
                return call("query_data", Map.of("sql", sql));
            }
            return turn.index() == 1
                            && turn.lastJson()
                                    .path("rows")
                                    .findValuesAsText("id")
                                    .contains(id)
                    ? call("alert_conversation", Map.of("conversationId", id, "tag", "urgent", "title", "Look"))
                    : say("Done.");
        });
        AgentDefinition free = agent("watcher", "tools: [query_data, alert_conversation]\n" + ON_UPDATE);
        Backtests backtests = start(builder -> builder.model(model).agents(free));
        test.runtime().memory("watcher").create("op", NOTE, "Finds urgent tickets:\n```sql\n" + sql + ";\n```");

        WatchQuery query = backtests.proposeWatch("watcher", NOTE, "urgent");
        AgentDefinition proposed = free.toBuilder().watch(query).noModel().build();
        BacktestReport report = backtests.run(backtest(proposed)
                .against(List.of(free))
                .withMemory()
                .events(daily(1, 2, 3))
                .build());

        assertThat(query.sql()).doesNotContain("LIMIT");
        assertThat(report.unchanged())
                .extracting(BacktestReport.Entry::title)
                .containsExactly("Urgent: Ticket 1", "Urgent: Ticket 3");
        assertThat(report.gained()).isEmpty();
        assertThat(report.lost()).isEmpty();
        assertThat(List.of(
                        report.tried().modelCalls(),
                        report.against().orElseThrow().modelCalls()))
                .containsExactly(0L, 8L);
        assertThat(test.runtime().agents().get("watcher").definition()).isEqualTo(free);
    }

    @Test
    void queriesAreFoundHoweverAModelNotesThem() {
        tickets.urgent(2);
        Backtests backtests = start(builder ->
                builder.agents(direct.toBuilder().status(AgentStatus.SHADOW).build()));
        Function<String, WatchQuery> propose = note -> {
            String path = AgentMemory.NOTES + UUID.randomUUID() + ".md";
            test.runtime().shadowMemory("watcher").create(path, path, note);
            return backtests.proposeWatch("watcher", path, "watcher/very-old");
        };

        for (String note : List.of(
                "To select tickets with care, use: SELECT id, title FROM q_tickets WHERE id = 2;\r\nIt works.",
                "Use `select id as ticket_id, title from q_tickets where id = 2`.",
                "with two as (select * from q_tickets where id = 2)\nselect id, title as subject from two\n\nChecked.",
                "new:\n```\nSELECT 1 AS id\n```\nvery-old:\n```SQL\n-- why\nSELECT id AS subject, title FROM q_tickets t WHERE {{subject t.id}} AND id = 2\n```")) {
            WatchQuery query = propose.apply(note);
            List<String> found = new ArrayList<>();
            tickets.data().stream(
                    WatchRequest.of(query.sql(), "default", START).withSubject("2"),
                    row -> found.add(row.get("subject") + " " + RowTemplate.title(query, row)));
            assertThat(found).as(note).containsExactly("2 Very old: Ticket 2");
        }
        Map.of(
                        "Nothing here.", "holds no SELECT",
                        "`SELECT 1 AS id` or `SELECT 2 AS id`", "holds 2 queries",
                        "SELECT title FROM q_tickets", "no column named conversation_id",
                        "SELECT id FROM tickets", "does not run")
                .forEach((note, why) -> assertThatThrownBy(() -> propose.apply(note))
                        .isInstanceOf(InvalidInputException.class)
                        .hasMessageContaining(why));
    }
}
