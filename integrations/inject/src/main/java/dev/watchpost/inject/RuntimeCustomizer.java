package dev.watchpost.inject;

import dev.watchpost.RuntimeBuilder;

/** Sets what no part stands for, such as prices, workers or passing faults. It is called once the parts are set. */
@FunctionalInterface
public interface RuntimeCustomizer {
    /** Changes the builder. */
    void customize(RuntimeBuilder builder);
}
