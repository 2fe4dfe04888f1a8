package dev.watchpost.routing;

import dev.watchpost.error.Problem;
import dev.watchpost.routing.RoutingCase.Branch;
import dev.watchpost.routing.RoutingPredicate.TextMatches;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds cases and branches that no message on a declared channel can reach. It never warns of one that some can. */
final class Reachability {
    private record Rule(String key, List<RoutingPredicate> predicates) {}

    private final RoutingHost host;
    private final List<Problem> warnings = new ArrayList<>();

    private Reachability(RoutingHost host) {
        this.host = host;
    }

    static List<Problem> warnings(RoutingConfig config) {
        Reachability reachability = new Reachability(config.host());
        List<Rule> earlier = new ArrayList<>();
        for (int i = 0; i < config.cases().size(); i++) {
            reachability.checkCase("cases[" + i + "]", config.cases().get(i), earlier);
        }
        return List.copyOf(reachability.warnings);
    }

    private void checkCase(String path, RoutingCase each, List<Rule> earlier) {
        if (each.kind() == RoutingCase.Kind.MODEL_DETECTED && !each.branches().isEmpty()) {
            warnings.add(new Problem(path + ".branches", "are never entered: no message is routed to this case"));
        }
        if (!each.routable()) {
            return;
        }
        Rule rule = new Rule(each.key(), folded(each.predicates()));
        if (check(path, rule, earlier)) {
            List<Rule> earlierBranches = new ArrayList<>();
            for (Branch branch : each.branches()) {
                List<RoutingPredicate> own = folded(branch.entersWhen());
                List<RoutingPredicate> withCase =
                        Stream.concat(rule.predicates().stream(), own.stream()).toList();
                check(
                        path + ".branches[" + earlierBranches.size() + "]",
                        new Rule(branch.key(), withCase),
                        earlierBranches);
                earlierBranches.add(new Rule(branch.key(), own));
            }
        }
        earlier.add(rule);
    }

    /** Warns and returns false if, on every channel where the rule can hold, an earlier one then holds too. */
    private boolean check(String path, Rule rule, List<Rule> earlier) {
        Set<String> takers = new LinkedHashSet<>();
        for (String channel : host.channels()) {
            if (host.canHold(rule.predicates(), channel)) {
                Optional<Rule> taker = earlier.stream()
                        .filter(other -> host.canHold(other.predicates(), channel))
                        .filter(other -> other.predicates().stream().allMatch(each -> follows(each, rule)))
                        .findFirst();
                if (taker.isEmpty()) {
                    return true;
                }
                takers.add('"' + taker.get().key() + '"');
            }
        }
        String cause = takers.isEmpty()
                ? "its rule cannot hold on any channel"
                : "its messages go to " + String.join(" or ", takers) + " first";
        warnings.add(new Problem(path, '"' + rule.key() + "\" is unreachable: " + cause));
        return false;
    }

    /** Whether a predicate holds whenever the rule does, on a channel where both can. */
    private static boolean follows(RoutingPredicate predicate, Rule rule) {
        if (predicate instanceof TextMatches wide) {
            return rule.predicates().stream()
                    .anyMatch(each -> each instanceof TextMatches narrow
                            && narrow.keywords().stream()
                                    .allMatch(
                                            keyword -> wide.keywords().stream().anyMatch(keyword::contains)));
        }
        return predicate instanceof RoutingPredicate.ChannelIs
                || rule.predicates().contains(predicate);
    }

    private static List<RoutingPredicate> folded(List<RoutingPredicate> rule) {
        return rule.stream()
                .map(predicate -> predicate instanceof TextMatches text
                        ? new TextMatches(Folding.keywords(text.keywords()))
                        : predicate)
                .toList();
    }
}
