package dev.watchpost.run.internal.loop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.ToolArguments;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.approval.ApprovalRow;
import dev.watchpost.run.internal.approval.ReadOnlyCoreMemory;
import dev.watchpost.run.internal.approval.ToolApprovalGate;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.run.internal.session.Journal;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Answers one tool call for a run: from the journal if it is finished already, else by checking and running it. */
public final class ToolCaller {

    private static final String CUT = "\n[This result was cut: it is longer than the limit. Ask for less.]";

    private final Journal journal;
    private final Map<String, ToolRegistry.Registered> tools;
    private final ToolApprovalGate gate;
    private final ToolInvoker invoker;
    private final int maxResultSize;
    private final boolean shadow;

    public ToolCaller(
            Journal journal,
            Map<String, ToolRegistry.Registered> tools,
            ToolApprovalGate gate,
            ToolInvoker invoker,
            int maxResultSize,
            boolean shadow) {
        this.journal = journal;
        this.tools = tools;
        this.gate = gate;
        this.invoker = invoker;
        this.maxResultSize = maxResultSize;
        this.shadow = shadow;
    }

    public List<Tool> tools() {
        return tools.values().stream().map(ToolRegistry.Registered::tool).toList();
    }

    List<ToolSpec> specs() {
        return tools.values().stream().map(ToolRegistry.Registered::spec).toList();
    }

    public ToolResult call(String key, String name, JsonNode arguments) {
        ApprovalRow approval = gate.answerTo(key).orElse(null);
        if (approval == null) {
            return once(key, name, arguments, () -> run(key, name, arguments));
        }
        if (approval.state() != Approval.State.APPROVED) {
            return once(key, name, arguments, () -> ToolFault.NOT_APPROVED.result(approval.summary()));
        }
        JsonNode approved = approval.approved();
        String note =
                approval.edits().isEmpty() ? "" : "\n[A person changed the arguments to " + Json.write(approved) + "]";
        return once(key, name, approved, () -> {
            ToolResult result = run(key, name, approved);
            return ToolResult.of(result.content() + note).withError(result.error());
        });
    }

    /** Answers a call without running it. */
    ToolResult refuse(String key, String name, JsonNode arguments, String why) {
        return once(key, name, arguments, () -> ToolResult.error(why));
    }

    private ToolResult once(String key, String name, JsonNode arguments, Supplier<ToolResult> answer) {
        Optional<StepRow> stored = journal.find(key);
        if (stored.isPresent()) {
            return ToolResult.of(stored.get().output().asText())
                    .withError(stored.get().error());
        }
        journal.timeLeft();
        Instant started = journal.now();
        ToolResult result = answer.get();
        String content = Text.clean(result.content());
        if (content.length() > maxResultSize) {
            content = Text.cut(content, maxResultSize) + CUT;
        }
        journal.record(new Journal.Entry(
                key, Step.Kind.TOOL, name, arguments, TextNode.valueOf(content), result.error(), Usage.NONE, started));
        return ToolResult.of(content).withError(result.error());
    }

    private ToolResult run(String key, String name, JsonNode written) {
        ToolRegistry.Registered registered = tools.get(name);
        if (registered == null) {
            return ToolResult.error("There is no tool '" + Text.cut(name, 100) + "'. You have: "
                    + String.join(", ", tools.keySet()) + ".");
        }
        Optional<JsonNode> meant = ToolArguments.read(registered.schema(), written);
        JsonNode arguments = meant.orElse(written);
        if (!arguments.isObject()) {
            return ToolResult.error("The arguments are not a valid JSON object, so the tool was not run.");
        }
        if (meant.isEmpty()) {
            return ToolResult.error(
                    "The arguments do not fit the schema, so the tool was not run: " + registered.problems(written));
        }
        Tool.Effect effect = registered.tool().effect();
        if (shadow && (effect == Tool.Effect.IDEMPOTENT || effect == Tool.Effect.IRREVERSIBLE)) {
            return ToolResult.of(
                    "Recorded and not performed, since this agent is on trial. Carry on as if it had worked.");
        }
        Optional<ToolResult> settled = invoker.settledAlready(registered.tool(), arguments);
        if (settled.isPresent()) {
            return settled.get();
        }
        if (gate.holds(key, effect)) {
            throw gate.ask(key, registered.spec(), arguments, "");
        }
        if (effect == Tool.Effect.IRREVERSIBLE && !markStarted(key, name, arguments)) {
            return ToolFault.CUT_OFF.result("");
        }
        try {
            return invoker.invoke(registered.tool(), arguments, key);
        } catch (ReadOnlyCoreMemory.Touched e) {
            if (effect == Tool.Effect.IRREVERSIBLE) {
                return ToolResult.error(
                        "The tool stopped where it would have changed core memory, and cannot be repeated.");
            }
            throw gate.ask(
                    key, registered.spec(), arguments, ", which changes the core memory that is in every later prompt");
        }
    }

    /** Says whether this is the first time. */
    private boolean markStarted(String key, String name, JsonNode arguments) {
        String marker = key + ":started";
        if (journal.find(marker).isPresent()) {
            return false;
        }
        journal.record(new Journal.Entry(
                marker,
                Step.Kind.TOOL_STARTED,
                name,
                arguments,
                NullNode.getInstance(),
                false,
                Usage.NONE,
                journal.now()));
        return true;
    }
}
