package dev.watchpost.conversation.internal;

import dev.watchpost.conversation.Behaviour;
import dev.watchpost.internal.Spelling;
import dev.watchpost.routing.InboundMessage;
import dev.watchpost.routing.Route;
import dev.watchpost.routing.RoutingCase;

/** Asks the host's router, and holds it to the cases that the operators have left open. */
final class TurnRouting {
    private TurnRouting() {}

    static Route route(Declaration host, Behaviour behaviour, InboundMessage message) {
        Route chosen = host.router().apply(behaviour.router()).explain(message);
        if (behaviour.routing().cases().stream().anyMatch(each -> takes(each, chosen))) {
            return chosen;
        }
        Route byRules = behaviour.router().explain(message);
        String named =
                chosen.caseKey() + chosen.branchKey().map(key -> "/" + key).orElse("");
        Route noted = Route.to(
                byRules.caseKey(),
                "the host's router named " + Spelling.quote(named) + ", which takes no messages; by the rules, "
                        + byRules.reason());
        return byRules.branchKey().map(noted::withBranch).orElse(noted);
    }

    private static boolean takes(RoutingCase each, Route route) {
        return each.key().equals(route.caseKey())
                && each.routable()
                && route.branchKey()
                        .map(key -> each.branches().stream()
                                .anyMatch(branch -> branch.key().equals(key)))
                        .orElse(true);
    }
}
