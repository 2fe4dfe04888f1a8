package dev.watchpost.inject;

import com.google.inject.Binder;
import com.google.inject.Module;
import dev.watchpost.AgentRuntime;

/**
 * Has Guice provide the {@link AgentRuntime}, made of the injector's explicit bindings. Guice has no life cycle, so
 * start and close the runtime yourself.
 */
public final class WatchpostModule implements Module {
    /** A module to install beside those that bind the parts. */
    public WatchpostModule() {}

    @Override
    public void configure(Binder binder) {
        binder.bind(Parts.class).to(GuiceParts.class);
        binder.bind(AgentRuntime.class).toProvider(RuntimeProvider.class);
    }
}
