package dev.watchpost.run.internal.loop;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Schemas;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.tool.Tool;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The host's tools, with their schemas compiled. Immutable. */
public final class ToolRegistry {
    /** A tool that is ready to be offered and called. */
    public record Registered(Tool tool, ToolSpec spec, Schema schema) {
        static Registered of(Tool tool, SchemaRegistry schemas) {
            ToolSpec spec = new ToolSpec(tool.name(), tool.description(), tool.inputSchema());
            return new Registered(tool, spec, schemas.getSchema(spec.inputSchema()));
        }

        /** One of the runtime's own tools, which serves a single run. */
        public static Registered of(Tool tool) {
            return of(tool, Schemas.registry());
        }

        /** What is wrong with the arguments; empty if nothing is. */
        String problems(JsonNode arguments) {
            return Schemas.problems(schema, arguments);
        }
    }

    private static final Pattern NAME = Pattern.compile("[a-zA-Z0-9_-]{1,64}");

    private final Map<String, Registered> tools = new LinkedHashMap<>();

    public ToolRegistry(List<Tool> all) {
        SchemaRegistry schemas = Schemas.registry();
        for (Tool tool : all) {
            if (!NAME.matcher(tool.name()).matches()) {
                throw new InvalidInputException(
                        "tool '" + tool.name() + "'", "a name has 1 to 64 letters, digits, _ and -");
            }
            if (tools.put(tool.name(), Registered.of(tool, schemas)) != null) {
                throw new InvalidInputException("tool '" + tool.name() + "'", "is registered twice");
            }
        }
    }

    public List<Tool> all() {
        return tools.values().stream().map(Registered::tool).toList();
    }

    public boolean hasSideEffects(String name) {
        Registered registered = tools.get(name);
        return registered != null && registered.tool().effect() != Tool.Effect.NONE;
    }

    /**
     * The tools that an agent lists, singly or by group, in the order of the list.
     *
     * @throws InvalidInputException if it lists one that the runtime lacks
     */
    public Map<String, Registered> of(AgentDefinition agent) {
        Map<String, Registered> chosen = new LinkedHashMap<>();
        for (String name : agent.tools()) {
            List<Registered> named = tools.values().stream()
                    .filter(entry -> entry.spec().name().equals(name)
                            || entry.tool().group().equals(name))
                    .toList();
            if (named.isEmpty()) {
                Set<String> known = new TreeSet<>(tools.keySet());
                all().forEach(tool -> known.add(tool.group()));
                throw new InvalidInputException(
                        agent.slug(), "the runtime has no tool '" + name + "'; it has " + known);
            }
            named.forEach(entry -> chosen.put(entry.spec().name(), entry));
        }
        return chosen;
    }
}
