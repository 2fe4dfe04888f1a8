package dev.watchpost.agent.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.trigger.EventTrigger;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.trigger.internal.TriggerIndex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A tenant's targets at one revision, indexed for dispatch. Immutable. */
public final class Roster {
    /** One event trigger of one target. */
    public record Listener(Target target, EventTrigger trigger) {}

    private final long revision;
    private final Map<String, Target> targets = new LinkedHashMap<>();
    private final Set<String> pausedByOperator;
    private final Map<String, List<Listener>> listenersByType;
    private final Map<String, List<Listener>> followersByType;
    private final Map<String, List<EventTrigger>> subjectReadersByType = new HashMap<>();
    private final TriggerIndex<Listener> index;

    Roster(long revision, List<Target> all, Set<String> pausedByOperator) {
        this.revision = revision;
        this.pausedByOperator = pausedByOperator;
        List<Listener> listeners = new ArrayList<>();
        for (Target target : all) {
            targets.put(target.slug(), target);
            for (Trigger trigger : target.triggers()) {
                if (trigger instanceof EventTrigger event) {
                    listeners.add(new Listener(target, event));
                }
            }
        }
        this.index = TriggerIndex.of(listeners, Listener::trigger);
        this.listenersByType = listeners.stream()
                .collect(Collectors.groupingBy(listener -> listener.trigger().type()));
        this.followersByType = listeners.stream()
                .filter(listener -> !listener.target().followedTags().isEmpty())
                .collect(Collectors.groupingBy(listener -> listener.trigger().type()));
        listenersByType.forEach((type, ofType) -> {
            Map<String, EventTrigger> byPath = new LinkedHashMap<>();
            ofType.stream()
                    .map(Listener::trigger)
                    .forEach(trigger -> trigger.subjectPath().ifPresent(path -> byPath.putIfAbsent(path, trigger)));
            subjectReadersByType.put(type, List.copyOf(byPath.values()));
        });
    }

    public long revision() {
        return revision;
    }

    public Collection<Target> targets() {
        return Collections.unmodifiableCollection(targets.values());
    }

    public Optional<Target> target(String slug) {
        return Optional.ofNullable(targets.get(slug));
    }

    /** Empty if it is paused, as well as if there is none. */
    public Optional<Target> awake(String slug) {
        return target(slug).filter(target -> !isPaused(target));
    }

    public boolean isPaused(Target target) {
        return target.isDormant() || pausedByOperator.contains(target.slug());
    }

    /** Those whose condition holds for the event. */
    public List<Listener> matching(String type, JsonNode payload) {
        return index.match(type, payload);
    }

    /** Those that listen for the type, whatever their condition. */
    public List<Listener> listeningFor(String type) {
        return listenersByType.getOrDefault(type, List.of());
    }

    /** Those of them whose target keeps episodes. */
    public List<Listener> following(String type) {
        return followersByType.getOrDefault(type, List.of());
    }

    /** What the listeners for its type would take an event to be about, whether or not they match it. */
    public List<String> subjectsOf(String type, JsonNode payload) {
        return subjectReadersByType.getOrDefault(type, List.of()).stream()
                .flatMap(trigger -> trigger.subjectOf(payload).stream())
                .distinct()
                .toList();
    }
}
