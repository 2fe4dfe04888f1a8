package dev.watchpost.testkit;

import dev.watchpost.skill.SkillStore;

class InMemorySkillStoreTest extends SkillStoreContract {
    @Override
    protected SkillStore newStore() {
        return SkillStore.inMemory();
    }
}
