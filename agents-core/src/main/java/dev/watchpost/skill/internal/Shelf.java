package dev.watchpost.skill.internal;

import dev.watchpost.skill.SkillStore;
import dev.watchpost.skill.SkillVersion;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The skills that a tenant has at one moment, and the rule of shadowing.
 *
 * @param all by name, the tenant's own before the system's
 */
public record Shelf(List<SkillVersion> all) {
    static final String ORG = "org/";
    static final String SYSTEM = "system/";

    public static Shelf of(SkillStore store, String tenant) {
        return new Shelf(Stream.concat(store.latest(tenant).stream(), store.latest(SkillVersion.SYSTEM).stream())
                .filter(version -> !version.retired())
                .sorted(Comparator.comparing(version -> version.skill().name()))
                .toList());
    }

    /** Only the skills with these names; all of them if there are no names. */
    public Shelf limitedTo(List<String> names) {
        return names.isEmpty()
                ? this
                : new Shelf(all.stream()
                        .filter(version -> names.contains(version.skill().name()))
                        .toList());
    }

    public List<SkillVersion> unshadowed() {
        Map<String, SkillVersion> byName = new LinkedHashMap<>();
        all.forEach(version -> byName.putIfAbsent(version.skill().name(), version));
        return List.copyOf(byName.values());
    }

    public Optional<SkillVersion> find(String path) {
        return all.stream()
                .filter(version -> path.equals(version.path())
                        || path.equals(ORG + version.skill().name()))
                .findFirst();
    }
}
