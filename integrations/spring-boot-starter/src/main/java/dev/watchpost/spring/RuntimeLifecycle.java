package dev.watchpost.spring;

import dev.watchpost.AgentRuntime;
import dev.watchpost.slack.SlackSocketMode;
import dev.watchpost.trigger.Event;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.EventListener;

/** Runs the runtime with the application, and hands it the application's events. */
class RuntimeLifecycle implements SmartLifecycle {
    /** After the connections that tools use, which are at 0, and before the servers and consumers that publish. */
    private static final int PHASE = 1024;

    private final ObjectProvider<AgentRuntime> runtime;
    private final ObjectProvider<SlackSocketMode> sockets;
    private volatile boolean running;

    RuntimeLifecycle(ObjectProvider<AgentRuntime> runtime, ObjectProvider<SlackSocketMode> sockets) {
        this.sockets = sockets;
        this.runtime = runtime;
    }

    /** Lets a bean that the runtime is made of publish too, which injecting the runtime would make a cycle. */
    @EventListener
    void publish(Event event) {
        runtime.getObject().publish(event);
    }

    /** Not before, so that a release which fails to boot changes no agent on the nodes that run. */
    @EventListener(ApplicationReadyEvent.class)
    void deploy() {
        runtime.getObject().deploys().apply();
    }

    @Override
    public void start() {
        runtime.getObject().start();
        running = true;
        if (runtime.getObject().deploys().storeIsEmpty()) {
            deploy();
        }
        sockets.forEach(SlackSocketMode::start);
    }

    @Override
    public void stop() {
        running = false;
        sockets.forEach(SlackSocketMode::close);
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
