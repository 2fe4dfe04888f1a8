package dev.watchpost.it.simulation;

import dev.watchpost.AgentRuntime;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolSet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The host's tools, and the record of what they have done to the outside world. */
final class SideEffects implements ToolSet {
    static final String READ = "account_tier";
    static final String NOTE = "add_note";
    static final String PAGE = "page_on_call";
    static final String REMEMBER = "remember";

    private static final String LOG = AgentMemory.NOTES + "log.md";

    /** It appends to the agent's memory, so it fails when that does, and a repeat shows. */
    static final ToolSet MEMORY_TOOLS = new PlainTool(REMEMBER, Tool.Effect.INTERNAL, (input, context) -> {
        context.memory().create(context.idempotencyKey() + ":create", LOG, "Seen:");
        context.memory()
                .update(
                        context.idempotencyKey(),
                        LOG,
                        text -> text + "\n" + input.path("about").asText());
        return "Remembered.";
    });

    record Effect(String agent, String tool, String about) {}

    private final World world;
    private final List<Effect> done = new ArrayList<>();
    private final Set<String> keysSeen = new HashSet<>();

    SideEffects(World world) {
        this.world = world;
    }

    @Override
    public List<Tool> tools() {
        return List.of(
                new PlainTool(READ, Tool.Effect.NONE, (input, context) -> "gold"),
                new PlainTool(
                        NOTE,
                        Tool.Effect.IDEMPOTENT,
                        (input, context) -> keysSeen.add(context.idempotencyKey())
                                ? act(NOTE, input.path("about").asText(), context)
                                : "Done."),
                new PlainTool(
                        PAGE,
                        Tool.Effect.IRREVERSIBLE,
                        (input, context) -> act(PAGE, input.path("about").asText(), context)));
    }

    private String act(String tool, String about, ToolContext context) {
        Effect effect = new Effect(context.agent(), tool, about);
        done.add(effect);
        world.history.add(() -> "EFFECT " + effect);
        world.spend(Duration.ofSeconds(2));
        return "Done.";
    }

    /** Each time that something was done, what the agents have remembered included. */
    List<Effect> all(AgentRuntime runtime, Collection<String> agents) {
        List<Effect> all = new ArrayList<>(done);
        for (String agent : agents) {
            runtime.memory(agent).entries().stream()
                    .flatMap(entry -> entry.content().lines().skip(1))
                    .forEach(about -> all.add(new Effect(agent, REMEMBER, about)));
        }
        return all;
    }
}
