package dev.watchpost.benchmarks;

import com.hankcs.algorithm.AhoCorasickDoubleArrayTrie;
import dev.watchpost.routing.InboundMessage;
import dev.watchpost.routing.Router;
import dev.watchpost.routing.RoutingConfig;
import dev.watchpost.routing.RoutingHost;
import dev.watchpost.routing.RoutingPredicate;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ahocorasick.trie.PayloadTrie;

/** Four ways to find the first case that has a keyword in a message. Each answers with the case's key. */
final class Routers {
    private final RouterWorkload workload;
    private final Router router;
    private final String[] keys = new String[RouterWorkload.CASES + 1];
    private final String[][] keywords;
    private final PayloadTrie<Integer> trie;
    private final AhoCorasickDoubleArrayTrie<Integer> doubleArray = new AhoCorasickDoubleArrayTrie<>();

    /** Throws unless all four agree on every message. */
    Routers(RouterWorkload workload) {
        this.workload = workload;
        Arrays.setAll(keys, i -> "case-" + i);
        keywords = workload.keywords().stream()
                .map(list -> list.toArray(String[]::new))
                .toArray(String[][]::new);
        router = compile();

        SortedMap<String, Integer> caseByKeyword = new TreeMap<>();
        for (int i = 0; i < RouterWorkload.CASES; i++) {
            for (String keyword : keywords[i]) {
                caseByKeyword.put(keyword, i);
            }
        }
        var builder = PayloadTrie.<Integer>builder();
        caseByKeyword.forEach(builder::addKeyword);
        trie = builder.build();
        doubleArray.build(caseByKeyword);

        for (String text : workload.messages()) {
            List<String> answers = List.of(
                    watchpost(message(text)),
                    explained(message(text)),
                    ahoCorasick(text),
                    doubleArrayTrie(text),
                    containsLoop(text));
            if (Set.copyOf(answers).size() > 1) {
                throw new IllegalStateException("the routers answer " + answers + " for: " + text);
            }
        }
    }

    private Router compile() {
        RoutingHost.Builder host =
                RoutingHost.builder().channel("chat").fallback(keys[RouterWorkload.CASES], "Fallback");
        for (int i = 0; i < RouterWorkload.CASES; i++) {
            host.builtIn(keys[i], "Case " + i, new RoutingPredicate.TextMatches(List.of(keywords[i])));
        }
        return RoutingConfig.defaults(host.build()).compile();
    }

    static InboundMessage message(String text) {
        return InboundMessage.of("chat", text);
    }

    String watchpost(InboundMessage message) {
        return router.route(message).caseKey();
    }

    /** What a conversation's turn calls. */
    String explained(InboundMessage message) {
        return router.explain(message).caseKey();
    }

    String ahoCorasick(String text) {
        int[] first = {RouterWorkload.CASES};
        trie.parseText(workload.fold().apply(text), hit -> {
            first[0] = Math.min(first[0], hit.getPayload());
            return true;
        });
        return keys[first[0]];
    }

    String doubleArrayTrie(String text) {
        int[] first = {RouterWorkload.CASES};
        AhoCorasickDoubleArrayTrie.IHit<Integer> onHit = (start, end, index) -> first[0] = Math.min(first[0], index);
        doubleArray.parseText(workload.fold().apply(text), onHit);
        return keys[first[0]];
    }

    String containsLoop(String text) {
        String folded = workload.fold().apply(text);
        for (int i = 0; i < RouterWorkload.CASES; i++) {
            for (String keyword : keywords[i]) {
                if (folded.contains(keyword)) {
                    return keys[i];
                }
            }
        }
        return keys[RouterWorkload.CASES];
    }
}
