package dev.watchpost.inject.internal;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.Agent;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.conversation.ConversationHost;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.inject.RuntimeCustomizer;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.run.ArtifactReceiver;
import dev.watchpost.run.RunListener;
import dev.watchpost.skill.SkillSet;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.spend.Budget;
import dev.watchpost.store.Store;
import dev.watchpost.time.BusinessDays;
import dev.watchpost.tool.ToolSet;
import dev.watchpost.trigger.TriggerKind;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.workflow.WorkflowDefinition;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.InstantSource;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds one runtime of an injector's parts: each goes to the {@link RuntimeBuilder} method that takes its type. The
 * runtime has not started. A part that needs the runtime must ask for a {@link Provider} of it. Thread-safe.
 */
@Singleton
public final class RuntimeProvider implements Provider<AgentRuntime> {
    private final Parts parts;
    private @Nullable AgentRuntime runtime;

    /** A provider that looks at the parts when it is first asked. */
    @Inject
    public RuntimeProvider(Parts parts) {
        this.parts = parts;
    }

    /**
     * The same runtime each time.
     *
     * @throws InvalidInputException if a part is missing, or two could be the default of their type
     */
    @Override
    public synchronized AgentRuntime get() {
        if (runtime == null) {
            runtime = builder().build();
        }
        return runtime;
    }

    private RuntimeBuilder builder() {
        RuntimeBuilder builder = AgentRuntime.builder();
        one(Store.class, builder::store);
        one(TagLedger.class, builder::ledger);
        one(MemoryStore.class, builder::memoryStore);
        one(SkillStore.class, builder::skillStore);
        one(SubjectLookup.class, builder::subjects);
        one(BusinessDays.class, builder::calendar);
        one(Budget.class, builder::budget);
        one(InstantSource.class, builder::clock);
        one(Notifier.class, builder::notifier);
        one(ChatModel.class, builder::model);
        one(WatchSource.class, builder::data);

        each(Agent.class, builder::agents);
        each(WorkflowDefinition.class, builder::workflows);
        each(SkillSet.class, builder::skills);
        each(RunListener.class, builder::listener);
        each(ToolSet.class, tools -> {
            // A source of data brings its own tools along.
            if (!(tools instanceof WatchSource)) {
                builder.tools(tools);
            }
        });

        named(ChatModel.class, builder::model);
        parts.find(WatchSource.class).stream()
                .filter(part -> !part.isDefault() && !part.name().isEmpty())
                .forEach(part -> builder.data(part.name(), part.instance()));
        // The default's name is often one that an injector made up, and no destination could use.
        parts.find(Notifier.class).stream()
                .filter(part -> !part.isDefault() || part.name().matches("[a-z0-9-]+"))
                .forEach(part -> builder.notifier(part.name(), part.instance()));
        onlyNamed(TriggerKind.class, builder::trigger);
        onlyNamed(ArtifactReceiver.class, builder::callback);
        onlyNamed(ConversationHost.class, builder::conversation);

        each(RuntimeCustomizer.class, customizer -> customizer.customize(builder));
        return builder;
    }

    private <T> void one(Class<T> type, Consumer<T> setting) {
        List<Parts.Part<T>> defaults =
                parts.find(type).stream().filter(Parts.Part::isDefault).toList();
        if (defaults.size() > 1) {
            List<String> names =
                    defaults.stream().map(RuntimeProvider::describe).toList();
            throw new InvalidInputException(
                    type.getSimpleName(), "there are several, " + names + "; make one of them the default");
        }
        defaults.forEach(part -> setting.accept(part.instance()));
    }

    private <T> void each(Class<T> type, Consumer<T> setting) {
        parts.find(type).forEach(part -> setting.accept(part.instance()));
    }

    private <T> void named(Class<T> type, BiConsumer<String, T> setting) {
        parts.find(type).stream()
                .filter(part -> !part.name().isEmpty())
                .forEach(part -> setting.accept(part.name(), part.instance()));
    }

    private <T> void onlyNamed(Class<T> type, BiConsumer<String, T> setting) {
        for (Parts.Part<T> part : parts.find(type)) {
            if (part.name().isEmpty()) {
                throw new InvalidInputException(type.getSimpleName(), describe(part) + " needs a name; add @Named");
            }
            setting.accept(part.name(), part.instance());
        }
    }

    private static String describe(Parts.Part<?> part) {
        return part.name().isEmpty() ? part.instance().getClass().getName() : part.name();
    }
}
