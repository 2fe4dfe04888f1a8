package dev.watchpost.benchmarks.loop;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.PromptSection;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.internal.approval.ToolApprovalGate;
import dev.watchpost.run.internal.loop.Meter;
import dev.watchpost.run.internal.loop.ModelCaller;
import dev.watchpost.run.internal.loop.ToolCaller;
import dev.watchpost.run.internal.loop.ToolLoop;
import dev.watchpost.run.internal.loop.ToolRegistry;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.run.internal.session.Journal;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The runtime's loop, with its limits and schema checks. Its steps are built as ever, and kept in memory. */
final class WatchpostLoop implements Supplier<String> {
    private final AgentDefinition agent =
            AgentFiles.parse("looper.md", "---\ntools: [" + Script.TOOL + "]\n---\n" + Script.SYSTEM);
    private final Map<String, ToolRegistry.Registered> tools = new ToolRegistry(List.of(Tool.of(
                            Script.TOOL,
                            Script.DESCRIPTION,
                            Script.Lookup.class,
                            (lookup, context) -> Script.find(lookup.id(), lookup.field()))
                    .withEffect(Tool.Effect.NONE)))
            .of(agent);
    private final Timekeeper time = new Timekeeper(InstantSource.system());
    private final ToolContext context = FakeToolContext.builder().build();
    private final Storage unopened = (Storage) JdbcStore.temporary();
    private final RunRow run = new RunRow("default", "run", "agent", agent.slug(), RunSource.MANUAL, Instant.EPOCH);

    @Override
    public String get() {
        Steps steps = new Steps(time, new HashMap<>());
        ModelCaller model = new ModelCaller(steps, steps, time, List.of(WatchpostLoop::reply));
        ToolCaller caller = new ToolCaller(
                steps,
                tools,
                new ToolApprovalGate(unopened, run, agent),
                (tool, arguments, key) -> tool.call(arguments.deepCopy(), context),
                agent.limits().resultSize(),
                false);
        return new ToolLoop(model, caller, agent.limits())
                .run(
                        List.of(new PromptSection("instructions", Script.SYSTEM, true)),
                        List.of(new Message.User(Script.QUESTION)));
    }

    private static ChatReply reply(ChatRequest request) {
        List<String> results = new ArrayList<>();
        for (Message message : request.messages()) {
            if (message instanceof Message.ToolAnswers answers) {
                results.add(answers.answers().get(0).content());
            }
        }
        int turn = results.size();
        if (turn == Script.ARGUMENTS.size()) {
            return ChatReply.of(
                    new Message.Assistant(Script.answer(results), List.of(), null), StopReason.END, Usage.NONE);
        }
        ToolCall call = new ToolCall(Script.CALL_IDS.get(turn), Script.TOOL, Script.ARGUMENTS.get(turn));
        return ChatReply.of(new Message.Assistant("", List.of(call), null), StopReason.TOOL_CALLS, Usage.NONE);
    }

    /** Stands where the store would: it keeps each step, and every call is free. */
    private record Steps(InstantSource clock, Map<String, StepRow> byKey) implements Journal, Meter, Meter.Permit {
        @Override
        public Optional<StepRow> find(String key) {
            return Optional.ofNullable(byKey.get(key));
        }

        @Override
        public void record(Entry entry) {
            note(entry);
        }

        @Override
        public void note(Entry entry) {
            byKey.put(
                    entry.key(),
                    new StepRow(
                            byKey.size() + 1,
                            entry.key(),
                            entry.kind(),
                            entry.name(),
                            entry.input(),
                            entry.output(),
                            entry.error(),
                            entry.usage(),
                            entry.startedAt(),
                            now()));
        }

        @Override
        public Instant now() {
            return clock.instant();
        }

        @Override
        public Duration timeLeft() {
            return Duration.ofMinutes(1);
        }

        @Override
        public Permit reserve(ChatModel model, ChatRequest request) {
            return this;
        }

        @Override
        public void answered(Entry reply) {
            note(reply);
        }

        @Override
        public void failed(Entry failure, boolean mayBeCharged) {
            note(failure);
        }
    }
}
