package dev.watchpost.trigger.internal;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.Spelling;
import dev.watchpost.trigger.EventTrigger;
import dev.watchpost.trigger.Feed;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.trigger.TriggerKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The kinds of trigger that a runtime has, by name. */
public record TriggerKinds(Map<String, TriggerKind> byName) {
    /** What keeps an agent's or workflow's triggers from being asked here. */
    public List<Problem> problems(String slug, List<? extends Trigger> triggers) {
        List<Problem> problems = new ArrayList<>();
        feedsOf(triggers).forEach(feed -> {
            try {
                named(feed.kind()).check(feed.settings());
            } catch (InvalidInputException e) {
                e.problems()
                        .forEach(problem -> problems.add(
                                new Problem(slug + ", trigger '" + feed.kind() + "'", problem.toString())));
            }
        });
        return problems;
    }

    public TriggerKind named(String name) {
        TriggerKind kind = byName.get(name);
        if (kind == null) {
            throw new InvalidInputException(
                    "",
                    "the runtime has no such kind of trigger; "
                            + (byName.isEmpty()
                                    ? "give its builder one with trigger(...), or data(...) for poll"
                                    : Spelling.advice(name, new TreeSet<>(byName.keySet()))));
        }
        return kind;
    }

    public static Stream<Feed> feedsOf(List<? extends Trigger> triggers) {
        return triggers.stream()
                .flatMap(trigger -> trigger instanceof EventTrigger event ? event.feed().stream() : Stream.empty());
    }
}
