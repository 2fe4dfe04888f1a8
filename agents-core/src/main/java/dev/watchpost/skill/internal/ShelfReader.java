package dev.watchpost.skill.internal;

import dev.watchpost.skill.AgentSkills;
import dev.watchpost.skill.SkillVersion;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@link AgentSkills} that asks the store once, and only if it is used. */
public final class ShelfReader implements AgentSkills {
    private final Supplier<Shelf> source;
    private final Consumer<SkillVersion> onRead;
    private @Nullable Shelf shelf;

    public ShelfReader(Supplier<Shelf> source, Consumer<SkillVersion> onRead) {
        this.source = source;
        this.onRead = onRead;
    }

    @Override
    public List<SkillVersion> list() {
        return shelf().unshadowed();
    }

    @Override
    public Optional<SkillVersion> read(String path) {
        Optional<SkillVersion> found = shelf().find(path);
        found.ifPresent(onRead);
        return found;
    }

    private synchronized Shelf shelf() {
        if (shelf == null) {
            shelf = source.get();
        }
        return shelf;
    }
}
