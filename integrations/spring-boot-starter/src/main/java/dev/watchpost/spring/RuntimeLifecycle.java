package dev.watchpost.spring;

import dev.watchpost.AgentRuntime;
import dev.watchpost.trigger.Event;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.EventListener;

/** Runs the runtime with the application, and hands it the application's events. */
class RuntimeLifecycle implements SmartLifecycle {
    /** After the connections that tools use, which are at 0, and before the servers and consumers that publish. */
    private static final int PHASE = 1024;

    private final ObjectProvider<AgentRuntime> runtime;
    private volatile boolean running;

    RuntimeLifecycle(ObjectProvider<AgentRuntime> runtime) {
        this.runtime = runtime;
    }

    /** Lets a bean that the runtime is made of publish too, which injecting the runtime would make a cycle. */
    @EventListener
    void publish(Event event) {
        runtime.getObject().publish(event);
    }

    @Override
    public void start() {
        runtime.getObject().start();
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        runtime.getObject().close();
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** A runtime that has been closed cannot start again. */
    @Override
    public boolean isPauseable() {
        return false;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }
}
