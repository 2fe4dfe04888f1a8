package dev.watchpost.routing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shares as few scanners as possible among a list of rules, so that one pass over a text usually serves them all. */
final class KeywordIndex {
    /** A rule's text predicates hold if the scanner finds all of these bits. */
    record Test(KeywordScanner scanner, long bits) {}

    private final Map<List<RoutingPredicate>, Test> tests = new HashMap<>();

    KeywordIndex(List<List<RoutingPredicate>> rules, int maxCells) {
        List<List<String>> lists = new ArrayList<>();
        Map<List<RoutingPredicate>, Long> bitsByRule = new HashMap<>();
        for (List<RoutingPredicate> rule : rules) {
            if (lists.size() + rule.size() > KeywordScanner.MAX_LISTS) {
                compile(lists, bitsByRule, maxCells);
                lists.clear();
                bitsByRule.clear();
            }
            for (RoutingPredicate predicate : rule) {
                if (predicate instanceof RoutingPredicate.TextMatches text) {
                    bitsByRule.merge(rule, 1L << lists.size(), (a, b) -> a | b);
                    lists.add(text.keywords());
                }
            }
        }
        compile(lists, bitsByRule, maxCells);
    }

    private void compile(List<List<String>> lists, Map<List<RoutingPredicate>, Long> bitsByRule, int maxCells) {
        if (!lists.isEmpty()) {
            KeywordScanner scanner = KeywordScanner.of(lists, maxCells);
            bitsByRule.forEach((rule, bits) -> tests.put(rule, new Test(scanner, bits)));
        }
    }

    /** Null if the rule does not read the text. */
    @Nullable
    Test testOf(List<RoutingPredicate> rule) {
        return tests.get(rule);
    }
}
