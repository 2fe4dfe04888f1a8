package dev.watchpost.inject.internal;

import java.util.List;

/** What Guice, CDI or Spring has. */
@FunctionalInterface
public interface Parts {
    /**
     * One object that the injector has.
     *
     * @param name what agents' files call it, where there may be several; empty if it has none
     * @param isDefault whether it is what a plain injection of its type would get
     */
    record Part<T>(T instance, String name, boolean isDefault) {}

    /** The objects of a type or of its subtypes, in the injector's order. */
    <T> List<Part<T>> find(Class<T> type);
}
