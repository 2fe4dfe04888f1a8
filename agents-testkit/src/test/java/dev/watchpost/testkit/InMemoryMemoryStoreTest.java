package dev.watchpost.testkit;

import dev.watchpost.memory.MemoryStore;

class InMemoryMemoryStoreTest extends MemoryStoreContract {
    @Override
    protected MemoryStore newStore() {
        return MemoryStore.inMemory();
    }
}
