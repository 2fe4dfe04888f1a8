package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.Agent;
import dev.watchpost.internal.Json;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.testsupport.Logs;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.tools.MemoryTools;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A host's own agent, tool, ledger and memory. {@link HostsTriggerTest} and {@link HostsRouterTest} have the other two. */
class HostsOwnPartsTest extends OnBothDatabases {
    private final List<String> calls = new CopyOnWriteArrayList<>();

    private final class Tier implements Tool {
        @Override
        public String name() {
            return "tier";
        }

        @Override
        public String description() {
            return "The customer's tier.";
        }

        @Override
        public JsonNode inputSchema() {
            return Json.object().put("type", "object");
        }

        @Override
        public ToolResult call(JsonNode input, ToolContext context) {
            calls.add("tier");
            return ToolResult.of("gold");
        }
    }

    /** One of the host's, which notes what it is asked to do. */
    private <T> T noting(Class<T> type, T keeper) {
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    calls.add(method.getName());
                    return method.invoke(keeper, arguments);
                }));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theMessageOfItsExceptionIsLoggedOnlyIfItAsks(boolean asks) throws Exception {
        test.start(builder -> builder.logExceptionMessages(asks).agents(inJava(agent("own", "name: Own"), context -> {
            throw new IllegalStateException("the CRM said no");
        })));

        String logged = Logs.during(() -> test.run("own"));

        assertThat(logged).contains("IllegalStateException");
        assertThat(logged.contains("the CRM said no")).isEqualTo(asks);
        assertThat(test.runs().get(0).detail()).doesNotContain("the CRM said no");
    }

    @Test
    void eachIsUsedInPlaceOfTheStores() {
        TagLedger ledger = TagLedger.inMemory();
        Agent agent = inJava(agent("own", "name: Own\ntools: [tier, memory]"), context -> {
            String tier = context.call("tier", Map.of()).content();
            context.call("memory_create", Map.of("path", "/memories/notes/tier.md", "content", tier));
            context.alerts().alert("7", "vip", "A " + tier + " customer", "");
            return "";
        });
        AgentRuntime runtime = test.start(builder -> builder.agents(agent)
                .tools(new Tier(), MemoryTools.create())
                .ledger(noting(TagLedger.class, ledger))
                .memoryStore(noting(MemoryStore.class, MemoryStore.inMemory())));

        test.run("own");
        test.run("own");
        ledger.forgetSubject("default", "7");
        test.run("own");

        assertThat(postedTitles()).containsExactly("A gold customer", "A gold customer");
        assertThat(runtime.memory("own").entries())
                .extracting(MemoryEntry::content)
                .containsExactly("gold");
        assertThat(calls).contains("tier", "apply", "claim");
        assertThat(place.count("wp_memory_entries")).isZero();
    }
}
