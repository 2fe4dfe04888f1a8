package dev.watchpost.it;

import dev.watchpost.skill.SkillStore;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.testkit.SkillStoreContract;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Db.class)
class JdbcSkillStoreTest extends SkillStoreContract {
    @Parameter
    Db db;

    @TempDir
    Path folder;

    private Storage storage;

    @Override
    protected SkillStore newStore() {
        storage = (Storage) db.migratedPlace(folder).store();
        storage.open(InstantSource.system(), Duration.ofSeconds(16));
        return storage.service(SkillStore.class);
    }

    @AfterEach
    void release() {
        storage.release();
    }
}
