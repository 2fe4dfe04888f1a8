package dev.watchpost.skill.internal;

import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.internal.Spelling;
import dev.watchpost.skill.Skill;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.skill.SkillVersion;
import dev.watchpost.skill.Skills;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Replaceable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** {@link Skills} on a store. */
public record StoredSkills(Audit audit, Replaceable<SkillStore> home) implements Skills {
    /** Each may be a line in every prompt. */
    private static final int MAX_SKILLS = 200;

    @Override
    public List<SkillVersion> list() {
        return Shelf.of(store(), tenant()).all();
    }

    @Override
    public List<SkillVersion> retired() {
        return store().latest(tenant()).stream()
                .filter(SkillVersion::retired)
                .sorted(Comparator.comparing(version -> version.skill().name()))
                .toList();
    }

    @Override
    public Optional<SkillVersion> find(String path) {
        return Shelf.of(store(), tenant()).find(checked(path));
    }

    @Override
    public List<SkillVersion> history(String path) {
        String owner = checked(path).startsWith(Shelf.ORG) ? tenant() : SkillVersion.SYSTEM;
        return store().history(owner, path.substring(path.indexOf('/') + 1));
    }

    @Override
    public Saved save(Skill skill, int expectedVersion, String author) {
        Optional<SkillVersion> last = last(skill.name());
        Optional<SkillVersion> current = last.filter(version -> !version.retired());
        if (expectedVersion == 0 && current.isPresent()) {
            throw new ConflictException(
                    "the name '" + skill.name() + "' is taken by another skill; choose another, or edit that one");
        }
        if (current.map(SkillVersion::version).orElse(0) != expectedVersion) {
            throw changed(skill.name());
        }
        if (current.isPresent() && current.get().skill().equals(skill)) {
            return new SavedSkill(current.get(), List.of());
        }
        List<String> warnings = current.isPresent() ? List.of() : admit(skill.name());
        return new SavedSkill(append(skill, last.map(SkillVersion::version).orElse(0) + 1, false, author), warnings);
    }

    @Override
    public void retire(String name, String author) {
        SkillVersion current = last(name)
                .filter(version -> !version.retired())
                .orElseThrow(() -> new NotFoundException("skill", name));
        append(current.skill(), current.version() + 1, true, author);
    }

    /** Checks that there is room for a new skill, and gives the warnings about it. */
    private List<String> admit(String name) {
        Shelf shelf = Shelf.of(store(), tenant());
        if (shelf.all().stream()
                        .filter(version -> version.owner().equals(tenant()))
                        .count()
                >= MAX_SKILLS) {
            throw new InvalidInputException(name, "a tenant may have " + MAX_SKILLS + " skills; retire one first");
        }
        return shelf.find(Shelf.SYSTEM + name).stream()
                .map(
                        shadowed -> Shelf.ORG + name + " shadows " + shadowed.path()
                                + ". Agents now read yours instead; nothing is merged, and later changes to the system's will not reach them.")
                .toList();
    }

    private Optional<SkillVersion> last(String name) {
        return store().history(tenant(), name).stream().findFirst();
    }

    private SkillVersion append(Skill skill, int number, boolean retired, String author) {
        SkillVersion version = SkillVersion.of(
                        tenant(), skill, number, author, audit.clock().instant())
                .withRetired(retired);
        boolean appended = home.change(store -> store.append(version), (tx, done) -> {
            if (done) {
                audit.by(author).record(tx, retired ? "retired skill" : "wrote skill", skill.name(), null);
            }
        });
        if (!appended) {
            throw changed(skill.name());
        }
        return version;
    }

    private String tenant() {
        return audit.tenant();
    }

    private SkillStore store() {
        return home.service();
    }

    private static ConflictException changed(String name) {
        return new ConflictException("skill '" + name + "' has changed since it was read");
    }

    private static String checked(String path) {
        if (!path.startsWith(Shelf.ORG) && !path.startsWith(Shelf.SYSTEM)) {
            throw new InvalidInputException("path", "must be system/<name> or org/<name>, not " + Spelling.quote(path));
        }
        return path;
    }

    private record SavedSkill(SkillVersion version, List<String> warnings) implements Saved {}
}
