package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.AgentRuntime;
import dev.watchpost.jdbc.internal.table.ErasedTables;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.operations.AuditEntry;
import dev.watchpost.operations.ErasureReceipt;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.tools.MemoryTools;
import dev.watchpost.trigger.Event;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TextErasureTest extends OnBothDatabases {
    private static final String ADDRESS = "Ann.Lee@example.com";

    private Tickets tickets;

    @BeforeEach
    void writeATicket() {
        tickets = new Tickets(folder).urgent(2);
        tickets.execute("UPDATE tickets SET title = 'Refund for " + ADDRESS + "' WHERE id = 1");
    }

    /** Looks through every column, with no help from the product's list of them. */
    private List<String> columnsWith(String tenant, String text) {
        return place.textColumns().stream()
                .filter(column -> ErasedTables.BY_TENANT.contains(column.split("\\.", -1)[0]))
                .filter(column -> place.count(column.split("\\.", -1)[0] + " WHERE tenant = '" + tenant + "' AND lower("
                                + column.split("\\.", -1)[1] + ") LIKE '%" + text + "%'")
                        > 0)
                .toList();
    }

    @Test
    void anAddressThatAFreeScanReadGoesFromEveryColumnOfItsTenantAndAllStillReads() {
        var model = ScriptedModel.of(
                call("query_data", Map.of("sql", "SELECT id, title FROM q_tickets")),
                call(
                        "memory_create",
                        Map.of("path", "/memories/notes/lee.md", "content", "ann.lee@example.com is angry")),
                call(
                        "alert_conversation",
                        Map.of("conversationId", 2, "tag", "odd", "title", "Like that of " + ADDRESS)),
                say("I wrote about " + ADDRESS));
        AgentRuntime runtime = test.start(builder -> builder.model(model)
                .data(tickets.data())
                .tools(AlertTools.create(), MemoryTools.create())
                .agents(
                        agent("free", "tools: [query_data, memory, alert_conversation]"),
                        agent("calm", "model: none\nalerts: {baseline: true}\n" + Tickets.WATCH)));
        String scan = test.run("free").id();
        test.run("calm");
        Event mail = Event.of("mail", Map.of("from", ADDRESS));
        runtime.publish(mail);
        runtime.tenant("other").publish(mail);
        assertThat(columnsWith("default", "example"))
                .contains("wp_runs.output", "wp_steps.output", "wp_memory_entries.content");

        ErasureReceipt receipt = runtime.actingAs("dpo").erase(1, List.of(ADDRESS));

        assertThat(columnsWith("default", "example")).isEmpty();
        assertThat(columnsWith("other", "example")).containsExactly("wp_events.payload");
        assertThat(receipt.deleted()).containsEntry("tags", 1L);
        assertThat(receipt.redacted())
                .containsEntry("memory", 1L)
                .containsEntry("events", 1L)
                .containsKeys("steps", "runs", "alerts");
        assertThat(runtime.runs().get(scan).output()).isEqualTo("I wrote about [erased]");
        assertThat(runtime.runs().steps(scan)).hasSizeGreaterThan(3);
        assertThat(runtime.alerts()
                        .list(Query.all().subject("2"))
                        .items()
                        .get(0)
                        .notification()
                        .title())
                .isEqualTo("Like that of [erased]");
        assertThat(runtime.operations().audit(Query.all()).items().get(0))
                .extracting(AuditEntry::author, AuditEntry::action, AuditEntry::target)
                .containsExactly("dpo", "erased a subject and texts", receipt.id());
        assertThat(runtime.eraseTexts(List.of(ADDRESS)).redacted()).isEmpty();
    }

    @Test
    void theHostsOwnMemoryIsSearchedInShadowAndByPathToo() {
        AgentRuntime runtime = test.start(builder ->
                builder.memoryStore(MemoryStore.inMemory()).agents(inJava(agent("coded", ""), context -> "")));
        AgentMemory memory = runtime.shadowMemory("coded");
        memory.create("a", "/memories/notes/smithers.md", "Smithers called");
        memory.create("b", "/memories/notes/erased.md", "Another");

        runtime.eraseTexts(List.of("Smithers"));

        assertThat(memory.entries())
                .extracting(MemoryEntry::path, MemoryEntry::content)
                .containsExactly(
                        tuple("/memories/notes/erased-2.md", "[erased] called"),
                        tuple("/memories/notes/erased.md", "Another"));
        assertThat(columnsWith("default", "smithers")).isEmpty();
    }

    @Test
    void aRunAtWorkThatHasReadTheTextResumesWithoutIt() {
        AtomicBoolean first = new AtomicBoolean(true);
        var model = ScriptedModel.reacting(turn -> {
            if (turn.request().messages().size() == 1) {
                return call("query_data", Map.of("sql", "SELECT title FROM q_tickets WHERE id = 1"));
            }
            if (first.getAndSet(false)) {
                test.runtime().eraseTexts(List.of(ADDRESS));
            }
            return say("Seen: " + turn.request().messages().get(2));
        });
        test.start(builder -> builder.model(model).data(tickets.data()).agents(agent("free", "tools: [query_data]")));

        assertThat(test.run("free").output()).contains("Refund for [erased]");
        assertThat(columnsWith("default", "example")).isEmpty();
    }

    @Test
    void aTenantsErasureIsRecordedApartFromTheTenant() {
        AgentRuntime runtime = test.start(builder -> {});
        runtime.tenant("acme").actingAs("dpo").eraseTenant();

        assertThat(runtime.erasedTenants(Query.all()).items())
                .extracting(AuditEntry::author, AuditEntry::target)
                .containsExactly(tuple("dpo", "acme"));
    }
}
