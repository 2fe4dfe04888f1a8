package dev.watchpost.inject;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.inject.AbstractModule;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.multibindings.Multibinder;
import com.google.inject.name.Names;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentContext;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.inject.internal.RuntimeProvider;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.tool.Tool;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class InjectionTest {
    private static final Instant START = Instant.parse("2026-03-02T13:00:00Z");

    record Ticket(String id) {}

    /** An agent that needs the runtime which is made of it. */
    @ApplicationScoped
    static class Greeter implements Agent {
        @Inject
        Provider<AgentRuntime> runtime;

        @Override
        public AgentDefinition definition() {
            return AgentDefinition.builder("greeter")
                    .name("Greeter")
                    .channel("#support")
                    .build();
        }

        @Override
        public String run(AgentContext context) {
            context.alerts().alert("7", "hello", "Hello from " + runtime.get().tenant(), "");
            return "";
        }
    }

    static class Producers {
        @Produces
        @Singleton
        SimulatedClock clock() {
            return SimulatedClock.at(START);
        }

        @Produces
        JdbcStore store() {
            return JdbcStore.temporary();
        }

        @Produces
        @Singleton
        RecordingNotifier notifier() {
            return new RecordingNotifier();
        }

        @Produces
        ChatModel usual() {
            return ScriptedModel.of();
        }

        @Produces
        @Named
        ChatModel careful() {
            return ScriptedModel.of(call("tier", Map.of("id", "7"))).then(turn -> say("Looked it up."));
        }

        @Produces
        Tool tier() {
            return Tool.of("tier", "A ticket's tier.", Ticket.class, (ticket, context) -> "gold");
        }

        @Produces
        RuntimeCustomizer files() {
            return builder -> builder.agents(
                    AgentFiles.parse("judge.md", "---\nname: Judge\nmodel: careful\ntools: [tier]\n---\nJudge."));
        }
    }

    @Test
    void guiceMakesTheRuntimeOfItsBindings() {
        Producers made = new Producers();
        Injector injector = Guice.createInjector(new WatchpostModule(), new AbstractModule() {
            @Override
            protected void configure() {
                bind(JdbcStore.class).toInstance(made.store());
                bind(SimulatedClock.class).toInstance(made.clock());
                bind(RecordingNotifier.class).toInstance(made.notifier());
                bind(Notifier.class).to(RecordingNotifier.class);
                bind(ChatModel.class).toInstance(made.usual());
                bind(ChatModel.class).annotatedWith(Names.named("careful")).toInstance(made.careful());
                bind(RuntimeCustomizer.class).toInstance(made.files());
                bind(Greeter.class);
                Multibinder.newSetBinder(binder(), Tool.class).addBinding().toInstance(made.tier());
            }
        });

        try (AgentRuntime runtime = injector.getInstance(AgentRuntime.class)) {
            runtime.start();
            assertThePartsAreUsed(runtime, injector.getInstance(RecordingNotifier.class));
        }
    }

    @Test
    void aCdiContainerMakesTheRuntimeOfItsBeansAndStartsAndClosesIt() {
        AgentRuntime runtime;
        try (SeContainer container = SeContainerInitializer.newInstance()
                .addBeanClasses(Producers.class, Greeter.class)
                .initialize()) {
            runtime = container.select(AgentRuntime.class).get();
            assertThePartsAreUsed(
                    runtime, container.select(RecordingNotifier.class).get());
        }

        assertThatThrownBy(runtime::runs).isInstanceOf(StoreUnavailableException.class);
    }

    @Test
    void twoDefaultsOfOneTypeAreRefusedByName() {
        Injector injector = Guice.createInjector(new WatchpostModule(), binder -> {
            binder.bind(RecordingNotifier.class);
            binder.bind(Notifier.class).toInstance(message -> new SendResult.Sent(message.id()));
        });

        assertThatThrownBy(injector.getInstance(RuntimeProvider.class)::get)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("Notifier: there are several", "RecordingNotifier");
    }

    private static void assertThePartsAreUsed(AgentRuntime runtime, RecordingNotifier notifier) {
        runtime.run("greeter");
        String judged = runtime.run("judge");
        runtime.awaitIdle(Duration.ofMinutes(1));

        assertThat(runtime.now()).isBetween(START, START.plusSeconds(60));
        assertThat(notifier.posted()).extracting(Notification::title).containsExactly("Hello from default");
        assertThat(runtime.runs().get(judged).output()).isEqualTo("Looked it up.");
        assertThat(runtime.runs().steps(judged))
                .anyMatch(step -> step.output().toString().contains("gold"));
    }
}
