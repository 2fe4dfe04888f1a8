package dev.watchpost.inject;

import com.google.inject.Binder;
import com.google.inject.Module;
import dev.watchpost.AgentRuntime;
import dev.watchpost.inject.internal.Parts;
import dev.watchpost.inject.internal.RuntimeProvider;

/**
 * Has Guice provide the {@link AgentRuntime}, made of the injector's explicit bindings. Guice has no life cycle, so
 * start and close the runtime yourself. A part that needs the runtime must ask for a {@code Provider} of it.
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
