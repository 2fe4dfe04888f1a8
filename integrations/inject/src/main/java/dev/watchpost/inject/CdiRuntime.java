package dev.watchpost.inject;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.AgentRuntime;
import dev.watchpost.inject.internal.Parts;
import dev.watchpost.inject.internal.RuntimeProvider;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Shutdown;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Has a CDI container provide the runtime, and start and close it with the application. */
@Dependent
class CdiRuntime {
    @Produces
    @Singleton
    AgentRuntime runtime(@Any Instance<Object> beans) {
        return new RuntimeProvider(new BeanParts(beans, new HashMap<>())).get();
    }

    void start(@Observes Startup unused, AgentRuntime runtime) {
        runtime.start();
    }

    /** Not a disposer, since running work needs the other beans while it drains. */
    void close(@Observes Shutdown unused, AgentRuntime runtime) {
        runtime.close();
    }

    /** In CDI a named bean is a default one too, so here it counts as the default only if it is alone. */
    private record BeanParts(Instance<Object> beans, Map<Bean<?>, Object> instances) implements Parts {
        @Override
        public <T> List<Part<T>> find(Class<T> type) {
            List<? extends Instance.Handle<T>> handles =
                    beans.select(type).handlesStream().toList();
            List<Part<T>> parts = new ArrayList<>();
            for (Instance.Handle<T> handle : handles) {
                String name = requireNonNullElse(handle.getBean().getName(), "");
                Object instance = instances.computeIfAbsent(handle.getBean(), unused -> handle.get());
                parts.add(new Part<>(type.cast(instance), name, name.isEmpty() || handles.size() == 1));
            }
            return parts;
        }
    }
}
