package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.deploy.Deploys;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.queue.Inbox;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.tools.AlertTools;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RenameTest extends OnBothDatabases {
    private static final String DIRECT = "model: none\n" + Tickets.WATCH;
    private static final String NOTE = "/memories/notes/a.md";

    private Tickets tickets;
    private Consumer<RuntimeBuilder> host = builder -> {};

    @BeforeEach
    void fillTheDesk() {
        tickets = new Tickets(folder).urgent(2);
    }

    private AgentRuntime deploy(String slug, String frontMatter) {
        return test.restart(host.andThen(
                builder -> builder.data(tickets.data()).operatorChannel("#ops").agents(agent(slug, frontMatter))));
    }

    private void scan(String slug) {
        test.run(slug);
        test.clock().advance(Duration.ofMinutes(1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void tagsMemoryPauseAndHistoryGoAlongAndComeBackWithARollback(boolean inTheHostsStores) {
        if (inTheHostsStores) {
            TagLedger ledger = TagLedger.inMemory();
            MemoryStore memory = MemoryStore.inMemory();
            host = builder -> builder.ledger(ledger).memoryStore(memory);
        }
        deploy("old", DIRECT).memory("old").create("a", NOTE, "Kept");
        scan("old");
        test.runtime().agents().pause("old");

        AgentRuntime renamed = deploy("new", "renamed_from: old\nlimits: {alerts: 9}\n" + DIRECT);
        tickets.urgent(3);
        scan("new");

        assertThat(renamed.tags(1)).containsExactly("new/urgent");
        assertThat(renamed.memory("new").view(NOTE)).contains("Kept");
        assertThat(renamed.memory("old").entries()).isEmpty();
        assertThat(renamed.agents().isPausedByOperator("new")).isTrue();
        assertThat(renamed.agents().history("new"))
                .extracting(version -> version.definition().slug())
                .containsExactly("new", "new");
        assertThat(renamed.runs().list(Query.all().agent("new")).items()).hasSize(2);

        AgentRuntime back = deploy("old", DIRECT);
        scan("old");
        assertThat(back.agents().list()).hasSize(1);
        assertThat(back.memory("old").view(NOTE)).contains("Kept");
        assertThat(postedTitles()).containsExactly("Urgent: Ticket 1", "Urgent: Ticket 2", "Urgent: Ticket 3");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBaselineIsNotTakenAgainAndItsTagsCanStillBeFreed(boolean inTheHostsLedger) {
        TagLedger ledger = TagLedger.inMemory();
        host = builder -> Optional.of(ledger).filter(own -> inTheHostsLedger).ifPresent(builder::ledger);
        deploy("old", "alerts: {baseline: true}\n" + DIRECT);
        scan("old");
        AgentRuntime renamed = deploy("new", "renamed_from: old\nalerts: {baseline: true}\n" + DIRECT);

        assertThat(test.run("new").reason()).contains(RunReason.NOTHING_NEW);
        renamed.alerts().rearm(1, "new/urgent", "ann");
        assertThat(renamed.tags(1)).isEmpty();
    }

    @Test
    void declinedRowsAreNotPaidForAgain() {
        AtomicInteger calls = new AtomicInteger();
        host = builder -> builder.model(ScriptedModel.reacting(turn -> say("No alert " + calls.incrementAndGet())));
        deploy("old", Tickets.WATCH);
        scan("old");
        deploy("new", "renamed_from: old\n" + Tickets.WATCH);

        assertThat(test.run("new").reason()).contains(RunReason.NOTHING_NEW);
        assertThat(calls).hasValue(1);
    }

    @Test
    void aQueuedRunADueSlotAndAWaitingAlertAllGoOnUnderTheNewSlug() {
        String triggers = """
                triggers: [{event: ticket_updated, subject: ticket.id, debounce: 30s}, {cron: '5 13 * * *'}]
                alerts: {quiet_hours: {from: '12:00', to: '13:01', zone: UTC}}
                """;
        AgentRuntime old = deploy("old", triggers + DIRECT);
        test.run("old");
        assertThat(postedTitles()).isEmpty();
        tickets.urgent(4);
        old.publish(updated(3));

        deploy("new", "renamed_from: old\n" + triggers + DIRECT);
        test.clock().advance(Duration.ofMinutes(2));
        assertThat(postedTitles()).hasSize(3);
        test.clock().advance(Duration.ofMinutes(10));

        assertThat(postedTitles()).hasSize(4).doesNotHaveDuplicates();
    }

    @Test
    void aRunAtWorkResumesUnderTheNewSlug() {
        String file = "tools: [alert_conversation]\n" + Tickets.WATCH;
        AtomicBoolean first = new AtomicBoolean(true);
        host = builder -> builder.tools(AlertTools.create()).model(ScriptedModel.reacting(turn -> {
            if (first.getAndSet(false)) {
                test.start(host.andThen(
                        next -> next.data(tickets.data()).agents(agent("new", "renamed_from: old\n" + file))));
            }
            return turn.request().messages().size() == 1
                    ? call("alert_conversation", Map.of("conversationId", 1, "tag", "urgent", "title", "One"))
                    : say("Done.");
        }));
        deploy("old", file);

        assertThat(test.run("old").agent()).isEqualTo("new");
        assertThat(test.runtime().tags(1)).containsExactly("new/urgent");
    }

    @Test
    void aRunThatWasQueuedUnderTheOldSlugJustThenIsNotLost() {
        deploy("old", DIRECT);
        String id = deploy("new", "renamed_from: old\n" + DIRECT).run("new");
        place.column("UPDATE wp_runs SET agent = 'old'");
        test.clock().runDue();

        assertThat(test.runtime().runs().get(id).status()).isEqualTo(RunStatus.SUCCEEDED);
    }

    @Test
    void anEventThatWasDispatchedToTheOldSlugJustThenIsNotLost() {
        String file = "triggers: [{event: ticket_updated, subject: ticket.id}]\n" + DIRECT;
        deploy("old", file);
        deploy("new", "renamed_from: old\n" + file);
        ((Storage) store).change(tx -> {
            RunRow run = new RunRow("default", "late", "agent", "old", RunSource.EVENT, START);
            run.subject = "1";
            Inbox.add(tx, List.of(run), null);
        });
        test.clock().runDue();

        assertThat(test.runtime().tags(1)).containsExactly("new/urgent");
    }

    @Test
    void aDeletedNamesakeIsNoObstacleAndThePlanCountsOnlyWhatIsUntagged() {
        deploy("new", DIRECT);
        scan("new");
        deploy("old", DIRECT).agents().delete("new", "ann");
        scan("old");
        tickets.urgent(3);
        host = builder -> builder.deployOnStart(false);
        Deploys deploys = deploy("new", "renamed_from: old\n" + DIRECT.replace("BY id", "BY title"))
                .deploys();

        assertThat(deploys.plan().toString())
                .contains("renamed from old", "finds 1 untagged subject")
                .doesNotContain("no file");
        deploys.apply();
        assertThat(test.runtime().agents().history("new")).hasSize(2);
    }

    @Test
    void aSlugThatIsStillInUseCannotBeTakenOver() {
        host = builder -> builder.agents(agent("old", DIRECT));

        assertThatThrownBy(() -> deploy("new", "renamed_from: old\n" + DIRECT))
                .hasMessageContaining("'old' is still in use");
    }

    @Test
    void aLedgerThatIsAwayHoldsARenameBackUntilItAnswersAndStopsNoOtherStart() {
        TagLedger real = TagLedger.inMemory();
        AtomicBoolean away = new AtomicBoolean();
        TagLedger flaky = (TagLedger) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {TagLedger.class}, (self, method, arguments) -> {
                    if (away.get()) {
                        throw new IllegalStateException("away");
                    }
                    return method.invoke(real, arguments);
                });
        host = builder -> builder.ledger(flaky);
        deploy("old", DIRECT);
        scan("old");
        away.set(true);
        AgentRuntime old = deploy("old", DIRECT);

        assertThatThrownBy(() -> deploy("new", "renamed_from: old\n" + DIRECT))
                .isInstanceOf(StoreUnavailableException.class)
                .hasMessageContaining("the ledger");
        assertThat(old.agents().get("old").version()).isOne();
        away.set(false);
        deploy("new", "renamed_from: old\n" + DIRECT);
        scan("new");
        assertThat(postedTitles()).hasSize(2);
    }

    @Test
    void aStartOnALedgerThatLacksPostedTagsWarnsAndACopyMendsThat() {
        deploy("watcher", DIRECT);
        scan("watcher");
        TagLedger own = TagLedger.inMemory();
        host = builder -> builder.ledger(own);
        deploy("watcher", DIRECT);
        test.clock().advance(Duration.ofMinutes(1));
        assertThat(postedTitles()).hasSize(3).endsWith("The tag ledger lacks the tags of 2 of the last 2 alerts");

        try (AgentRuntime unstarted = AgentRuntime.builder()
                .store(place.store())
                .notifier(test.notifier())
                .ledger(own)
                .build()) {
            assertThat(unstarted.deploys().copyTagsToLedger()).isEqualTo(2);
            assertThat(unstarted.deploys().copyTagsToLedger()).isZero();
        }
        deploy("watcher", DIRECT);
        scan("watcher");
        test.runtime().forgetTags(1);
        test.runtime().forgetTags(2);
        deploy("watcher", DIRECT);
        test.clock().advance(Duration.ofMinutes(1));
        assertThat(postedTitles()).hasSize(3);
    }
}
