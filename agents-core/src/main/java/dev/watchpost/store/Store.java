package dev.watchpost.store;

/**
 * Holds runs, events and the outbox. Get one from {@code JdbcStore}: these need transactions, so hosts do not implement
 * this. A runtime opens its store when it starts, and lets go of it when it closes.
 */
public interface Store {}
