package dev.watchpost.skill;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

final class InMemorySkillStore implements SkillStore {
    private final Map<String, Map<String, NavigableMap<Integer, SkillVersion>>> byOwner = new HashMap<>();

    @Override
    public synchronized List<SkillVersion> latest(String owner) {
        return byOwner.getOrDefault(owner, Map.of()).values().stream()
                .map(versions -> versions.lastEntry().getValue())
                .toList();
    }

    @Override
    public synchronized List<SkillVersion> history(String owner, String name) {
        return List.copyOf(byOwner.getOrDefault(owner, Map.of())
                .getOrDefault(name, Collections.emptyNavigableMap())
                .descendingMap()
                .values());
    }

    @Override
    public synchronized boolean append(SkillVersion version) {
        return byOwner.computeIfAbsent(version.owner(), owner -> new HashMap<>())
                        .computeIfAbsent(version.skill().name(), name -> new TreeMap<>())
                        .putIfAbsent(version.version(), version)
                == null;
    }

    @Override
    public synchronized void forgetTenant(String tenant) {
        byOwner.remove(tenant);
    }
}
