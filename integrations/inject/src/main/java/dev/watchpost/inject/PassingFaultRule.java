package dev.watchpost.inject;

import dev.watchpost.RuntimeBuilder;

/** Says which of the host's exceptions mean that something is away for now; see {@link RuntimeBuilder#passingFaults}. */
@FunctionalInterface
public interface PassingFaultRule {
    /** Whether work that met this should be tried again for a day. It is enough that one rule says so. */
    boolean passes(Throwable fault);
}
