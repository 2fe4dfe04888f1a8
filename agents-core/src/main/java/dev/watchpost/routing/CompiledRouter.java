package dev.watchpost.routing;

import static java.util.Objects.requireNonNull;

import dev.watchpost.internal.Text;
import dev.watchpost.routing.RoutingCase.Branch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A document as one list of rules for each channel. What the channel alone decides is settled here, once, and every
 * possible {@link Route} is made in advance, so routing allocates nothing.
 */
final class CompiledRouter implements Router {
    /** 1 MiB of table for the cases, which every message meets, and 128 KiB for each case's branches. */
    private static final int MAX_CASE_CELLS = 1 << 19;

    private static final int MAX_BRANCH_CELLS = 1 << 16;

    /** No channel has this name, so it stands for any that the host did not declare. */
    private static final String UNDECLARED = "";

    /** What is left to test of a rule on one channel. A list of rules ends with one that always holds. */
    private static final class Rule {
        final @Nullable KeywordScanner scanner;
        final long keywordBits;
        final boolean needsStaff;
        final String[] slots;
        final Route route;
        final Rule @Nullable [] branches;

        /** What a scan need find for this rule to win. If a look-up can still fail, later rules need the whole scan. */
        final long enough;

        /** The lowest keyword bit of each rule that follows, for as long as they share this scanner and ascend. */
        long followers;

        Rule(List<RoutingPredicate> predicates, KeywordIndex index, Route route, Rule @Nullable [] branches) {
            KeywordIndex.Test test = index.testOf(predicates);
            this.scanner = test == null ? null : test.scanner();
            this.keywordBits = test == null ? 0 : test.bits();
            this.needsStaff = predicates.contains(new RoutingPredicate.SenderIsStaff());
            this.slots = predicates.stream()
                    .filter(RoutingPredicate.SlotPresent.class::isInstance)
                    .map(predicate -> ((RoutingPredicate.SlotPresent) predicate).slot())
                    .toArray(String[]::new);
            this.route = route;
            this.branches = branches;
            this.enough = needsStaff || slots.length > 0 ? KeywordScanner.NEVER_ENOUGH : keywordBits;
        }

        /** How many of the rules right after this one lack a keyword, counted without visiting them. */
        int hopelessFollowers(long found) {
            return Long.bitCount(followers & (Long.lowestOneBit(found & followers) - 1));
        }
    }

    private final RoutingConfig config;
    private final Map<String, Rule[]> rulesByChannel = new HashMap<>();
    private final Rule[] rulesOfUndeclaredChannel;

    /** Filled by explanations, which would otherwise spend most of their time folding the same keywords. */
    private final Map<RoutingPredicate.TextMatches, List<String>> foldedKeywords = new ConcurrentHashMap<>();

    CompiledRouter(RoutingConfig config) {
        this.config = config;
        List<RoutingCase> cases =
                config.cases().stream().filter(RoutingCase::routable).toList();
        KeywordIndex caseIndex =
                new KeywordIndex(cases.stream().map(RoutingCase::predicates).toList(), MAX_CASE_CELLS);
        Map<String, KeywordIndex> branchIndexes = new HashMap<>();
        for (RoutingCase each : cases) {
            var rules = each.branches().stream().map(Branch::entersWhen).toList();
            branchIndexes.put(each.key(), new KeywordIndex(rules, MAX_BRANCH_CELLS));
        }
        Function<String, Rule[]> rulesOn = channel -> linked(cases.stream()
                .filter(each -> config.host().canHold(each.predicates(), channel))
                .map(each -> caseRule(each, channel, caseIndex, requireNonNull(branchIndexes.get(each.key()))))
                .toList());
        config.host().channels().forEach(channel -> rulesByChannel.put(channel, rulesOn.apply(channel)));
        rulesOfUndeclaredChannel = rulesOn.apply(UNDECLARED);
    }

    private Rule caseRule(RoutingCase each, String channel, KeywordIndex caseIndex, KeywordIndex branchIndex) {
        String reason = each.kind() == RoutingCase.Kind.FALLBACK ? "no other case holds" : inWords(each.predicates());
        Route route = Route.to(each.key(), reason);
        List<Rule> branches = new ArrayList<>();
        for (Branch branch : each.branches()) {
            if (config.host().canHold(branch.entersWhen(), channel)) {
                String both = reason + "; then " + inWords(branch.entersWhen());
                Route entered = Route.to(each.key(), both).withBranch(branch.key());
                branches.add(new Rule(branch.entersWhen(), branchIndex, entered, null));
            }
        }
        if (branches.isEmpty()) {
            return new Rule(each.predicates(), caseIndex, route, null);
        }
        branches.add(new Rule(List.of(), branchIndex, route, null));
        return new Rule(each.predicates(), caseIndex, route, linked(branches));
    }

    private static Rule[] linked(List<Rule> rules) {
        for (int i = rules.size() - 2; i >= 0; i--) {
            Rule rule = rules.get(i);
            Rule next = rules.get(i + 1);
            long nextBit = Long.lowestOneBit(next.keywordBits);
            if (next.scanner == rule.scanner && nextBit > Long.lowestOneBit(rule.keywordBits)) {
                rule.followers = nextBit | next.followers;
            }
        }
        return rules.toArray(Rule[]::new);
    }

    private static String inWords(List<RoutingPredicate> rule) {
        return rule.isEmpty()
                ? "a rule with no predicates always holds"
                : Text.cut(rule.stream().map(Object::toString).collect(Collectors.joining(" and ")), 200);
    }

    /** One loop serves cases and branches, so that what has been scanned and looked up can stay in locals. */
    @Override
    public Route route(InboundMessage message) {
        Rule[] rules = rulesByChannel.getOrDefault(message.channel(), rulesOfUndeclaredChannel);
        KeywordScanner scanned = null;
        long found = 0;
        Boolean staff = null;
        Set<String> slots = null;
        int next = 0;
        while (true) {
            Rule rule = rules[next++];
            if (rule.scanner != null && rule.scanner != scanned) {
                scanned = rule.scanner;
                found = scanned.scan(message.text(), rule.enough);
            }
            if ((found & rule.keywordBits) != rule.keywordBits) {
                next += rule.hopelessFollowers(found);
                continue;
            }
            if (rule.needsStaff) {
                staff = staff == null ? Boolean.valueOf(message.senderIsStaff()) : staff;
                if (!staff) {
                    continue;
                }
            }
            if (rule.slots.length > 0) {
                slots = slots == null ? message.slotsPresent() : slots;
                if (!containsAll(slots, rule.slots)) {
                    continue;
                }
            }
            if (rule.branches == null) {
                return rule.route;
            }
            rules = rule.branches;
            next = 0;
        }
    }

    private static boolean containsAll(Set<String> present, String[] needed) {
        for (String slot : needed) {
            if (!present.contains(slot)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Route explain(InboundMessage message) {
        return new Explanation(config, foldedKeywords, message).of(this);
    }
}
