package dev.watchpost.routing;

import dev.watchpost.routing.Route.PassedOver;
import dev.watchpost.routing.RoutingPredicate.ChannelIs;
import dev.watchpost.routing.RoutingPredicate.SenderIsStaff;
import dev.watchpost.routing.RoutingPredicate.SlotPresent;
import dev.watchpost.routing.RoutingPredicate.TextMatches;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says why the rules before the winner lost, from no more look-ups than the router itself made. Used once. */
final class Explanation {
    private final RoutingConfig config;
    private final Map<TextMatches, List<String>> foldedKeywords;
    private final InboundMessage message;
    private final String folded;
    private @Nullable Boolean staff;
    private @Nullable Set<String> slots;

    Explanation(RoutingConfig config, Map<TextMatches, List<String>> foldedKeywords, InboundMessage message) {
        this.foldedKeywords = foldedKeywords;
        this.config = config;
        this.message = message;
        this.folded = Folding.fold(message.text());
    }

    Route of(Router router) {
        Route route = router.route(message.withStaffLookup(this::lookUpStaff).withSlotLookup(this::lookUpSlots));
        List<PassedOver> passedOver = new ArrayList<>();
        for (RoutingCase each : config.cases()) {
            if (each.key().equals(route.caseKey())) {
                each.branches().stream()
                        .takeWhile(
                                branch -> !branch.key().equals(route.branchKey().orElse(null)))
                        .forEach(branch -> passedOver.add(lost(each.key(), branch.key(), branch.entersWhen())));
                break;
            } else if (each.routable()) {
                passedOver.add(lost(each.key(), null, each.predicates()));
            } else {
                String reason = each.enabled() ? "it is left to the model to recognise" : "it is disabled";
                passedOver.add(new PassedOver(each.key(), null, null, reason));
            }
        }
        return new Route(route.caseKey(), route.branchKey().orElse(null), route.reason(), passedOver);
    }

    private boolean lookUpStaff() {
        staff = message.senderIsStaff();
        return staff;
    }

    private Set<String> lookUpSlots() {
        slots = message.slotsPresent();
        return slots;
    }

    private PassedOver lost(String caseKey, @Nullable String branchKey, List<RoutingPredicate> rule) {
        for (RoutingPredicate predicate : rule) {
            String reason = knownFailure(predicate);
            if (reason != null) {
                return new PassedOver(caseKey, branchKey, predicate, reason);
            }
        }
        throw new AssertionError("the router passed over a rule of " + caseKey + " that holds");
    }

    /** Null if the predicate holds, or if the router never had to ask. */
    private @Nullable String knownFailure(RoutingPredicate predicate) {
        if (predicate instanceof ChannelIs is && !config.host().canHold(List.of(is), message.channel())) {
            return "the channel is not " + is.channel();
        }
        if (predicate instanceof SenderIsStaff && !config.host().identifiesStaff(message.channel())) {
            return "the channel cannot identify staff";
        }
        if (predicate instanceof SenderIsStaff && Boolean.FALSE.equals(staff)) {
            return "the sender is not staff";
        }
        if (predicate instanceof SlotPresent present && slots != null && !slots.contains(present.slot())) {
            return "the slot " + present.slot() + " is absent";
        }
        if (predicate instanceof TextMatches text && !mentions(text)) {
            return "the text contains none of the keywords";
        }
        return null;
    }

    private boolean mentions(TextMatches text) {
        return foldedKeywords.computeIfAbsent(text, unused -> List.copyOf(Folding.keywords(text.keywords()))).stream()
                .anyMatch(folded::contains);
    }
}
