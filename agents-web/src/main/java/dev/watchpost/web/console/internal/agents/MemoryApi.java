package dev.watchpost.web.console.internal.agents;

import dev.watchpost.agent.AgentStatus;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.document.Value;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryResult;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The memory that an agent works with, live or in shadow, under the same caps as the agent's own writes. */
public final class MemoryApi {
    private static final String MEMORY = "/api/agents/{slug}/memory";

    private MemoryApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(MEMORY, MemoryApi::list),
                Endpoint.change("PUT", MEMORY, MemoryApi::write),
                Endpoint.change("DELETE", MEMORY, MemoryApi::delete));
    }

    private static JsonView list(ApiCall call) {
        return JsonView.of(
                        "items",
                        memory(call).entries().stream()
                                .map(entry -> JsonView.of("path", entry.path())
                                        .with("content", entry.content())
                                        .with("bytes", entry.bytes())
                                        .with("lastUsed", entry.lastUsed())))
                .with("shadow", isInShadow(call))
                .with(
                        "caps",
                        JsonView.of("entries", AgentMemory.MAX_ENTRIES)
                                .with("entryBytes", AgentMemory.MAX_ENTRY_BYTES)
                                .with("coreBytes", AgentMemory.MAX_CORE_BYTES));
    }

    /** A new entry, or new content in place of what the operator read. */
    private record Edit(String path, String content, Optional<String> previous) {
        String replace(String current) {
            if (!previous.equals(Optional.of(current))) {
                throw new ConflictException(path + " has changed since you read it");
            }
            return content;
        }
    }

    private static JsonView write(ApiCall call) {
        AgentMemory memory = memory(call);
        Edit edit = call.body(fields -> new Edit(
                fields.get("path").required().text().orElse(""),
                ApiCall.verbatim(fields.get("content").required()).orElse(""),
                ApiCall.verbatim(fields.get("previous"))));
        return outcome(
                edit.previous.isPresent()
                        ? memory.update(newOperation(), edit.path, edit::replace)
                        : memory.create(newOperation(), edit.path, edit.content));
    }

    private static JsonView delete(ApiCall call) {
        AgentMemory memory = memory(call);
        String path = call.requiredParameter("path");
        return outcome(memory.delete(newOperation(), path));
    }

    private static JsonView outcome(MemoryResult result) {
        if (!result.applied()) {
            throw new InvalidInputException("", result.detail());
        }
        return JsonView.of("detail", result.detail()).with("evicted", result.evicted());
    }

    private static AgentMemory memory(ApiCall call) {
        String slug = AgentApi.slug(call);
        boolean shadow = isInShadow(call);
        if (call.parameter("shadow", Value::bool).orElse(shadow) != shadow) {
            throw new ConflictException("nothing was changed: the agent has "
                    + (shadow ? "been put in shadow" : "gone live") + " since you read its memory");
        }
        return shadow ? call.scope().shadowMemory(slug) : call.scope().memory(slug);
    }

    private static boolean isInShadow(ApiCall call) {
        return AgentApi.agent(call).definition().status() == AgentStatus.SHADOW;
    }

    private static String newOperation() {
        return "console:" + UUID.randomUUID();
    }
}
