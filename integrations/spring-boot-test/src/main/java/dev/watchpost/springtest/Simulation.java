package dev.watchpost.springtest;

import static java.util.Objects.requireNonNull;

import dev.watchpost.alert.Notifier;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.slack.SlackSocketMode;
import dev.watchpost.store.Store;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.time.SimulatedClock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;

/** Takes the place of whatever would reach people, cost money or outlive the test. */
class Simulation {
    private static final String RECORDER = "watchpostRecordingNotifier";

    @Bean
    @Primary
    SimulatedClock watchpostSimulatedClock() {
        return SimulatedClock.at(Instant.now().truncatedTo(ChronoUnit.SECONDS));
    }

    @Bean(RECORDER)
    @Primary
    RecordingNotifier recordingNotifier() {
        return new RecordingNotifier();
    }

    /** By replacing the definitions, so that the real ones are never made, and need no key. */
    @Bean
    static BeanFactoryPostProcessor watchpostStandIns() {
        return beans -> {
            BeanDefinitionRegistry registry = (BeanDefinitionRegistry) beans;
            for (String name : beans.getBeanNamesForType(Store.class, true, false)) {
                replace(registry, name, new RootBeanDefinition(JdbcStore.class, JdbcStore::temporary));
            }
            for (String name : beans.getBeanNamesForType(Notifier.class, true, false)) {
                if (!name.equals(RECORDER)) {
                    registry.getBeanDefinition(name).setPrimary(false);
                    replace(
                            registry,
                            name,
                            new RootBeanDefinition(Notifier.class, () -> beans.getBean(RECORDER, Notifier.class)));
                }
            }
            Stream.of(beans.getBeanNamesForType(SlackSocketMode.class, true, false))
                    .forEach(registry::removeBeanDefinition);
            if (registry.containsBeanDefinition("watchpostModel")) {
                replace(
                        registry,
                        "watchpostModel",
                        new RootBeanDefinition(
                                ScriptedModel.class,
                                () -> ScriptedModel.of()
                                        .named(requireNonNull(beans.resolveEmbeddedValue("${watchpost.model.name}")))));
            }
        };
    }

    private static void replace(BeanDefinitionRegistry registry, String name, BeanDefinition standIn) {
        standIn.setPrimary(registry.getBeanDefinition(name).isPrimary());
        registry.removeBeanDefinition(name);
        registry.registerBeanDefinition(name, standIn);
    }
}
