package dev.watchpost.routing;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The compact form of a {@link KeywordScanner}. States are numbered along the sorted keywords, so most edges lead from
 * a state to the next number and cost only their label. Each keyword adds at most one other edge, a fork.
 */
final class SparseScanner implements KeywordScanner {
    static final int ROOT = 0;

    /** A scanner has at most 63 lists of 12 keywords, so ten bits can name one, or none. */
    private static final int KEYWORD_BITS = 10;

    private static final int KEYWORD_MASK = (1 << KEYWORD_BITS) - 1;

    /** For each state, the char that leads to it. */
    private final char[] labels;

    /** For each state, its failure state, and in the low bits the longest keyword that ends there, counted from 1. */
    private final int[] links;

    /** For each keyword, the lists that hold it or one of its suffixes. */
    private final long[] bits;

    private final BitSet reachedByFork = new BitSet();
    private final long[] forks;
    private final int[] forkTargets;
    private final int longestKeyword;

    SparseScanner(SortedMap<String, Long> bitsByKeyword) {
        List<String> keywords = List.copyOf(bitsByKeyword.keySet());
        longestKeyword = keywords.stream().mapToInt(String::length).max().orElse(0);
        bits = new long[keywords.size() + 1];

        StringBuilder labelled = new StringBuilder().append('\0');
        SortedMap<Long, Integer> targetByFork = new TreeMap<>();
        int[] path = new int[longestKeyword + 1];
        int[] ends = new int[keywords.size()];
        for (int k = 0; k < keywords.size(); k++) {
            String keyword = keywords.get(k);
            int shared = k == 0 ? 0 : Arrays.mismatch(keywords.get(k - 1).toCharArray(), keyword.toCharArray());
            targetByFork.put(fork(path[shared], keyword.charAt(shared)), labelled.length());
            reachedByFork.set(labelled.length());
            for (int depth = shared; depth < keyword.length(); depth++) {
                path[depth + 1] = labelled.length();
                labelled.append(keyword.charAt(depth));
            }
            ends[k] = path[keyword.length()];
            bits[k + 1] = requireNonNull(bitsByKeyword.get(keyword));
        }
        labels = labelled.toString().toCharArray();
        forks = targetByFork.keySet().stream().mapToLong(Long::longValue).toArray();
        forkTargets = targetByFork.values().stream().mapToInt(Integer::intValue).toArray();
        links = new int[labels.length];
        for (int k = 0; k < ends.length; k++) {
            links[ends[k]] = k + 1;
        }
        linkFailures(keywords);
    }

    /** Walks all keywords abreast, because a state's failure state is always a shallower one. */
    private void linkFailures(List<String> keywords) {
        int[] reached = new int[keywords.size()];
        for (int depth = 0; depth < longestKeyword; depth++) {
            for (int k = 0; k < reached.length; k++) {
                if (depth < keywords.get(k).length()) {
                    char c = keywords.get(k).charAt(depth);
                    int failure = depth == 0 ? ROOT : next(failure(reached[k]), c);
                    reached[k] = child(reached[k], c);
                    link(reached[k], failure);
                }
            }
        }
    }

    private void link(int state, int failure) {
        int keyword = links[state] & KEYWORD_MASK;
        if (keyword == 0) {
            keyword = links[failure] & KEYWORD_MASK;
        }
        bits[keyword] |= bitsAt(failure);
        links[state] = failure << KEYWORD_BITS | keyword;
    }

    @Override
    public long scan(String text, long enough) {
        long found = 0;
        int state = ROOT;
        for (int i = 0; i < text.length(); i++) {
            char folded = Folding.simple(text.charAt(i));
            if (folded == Folding.NOT_SIMPLE) {
                return scanFolded(Folding.fold(text));
            }
            state = next(state, folded);
            found |= bitsAt(state);
        }
        return found;
    }

    private long scanFolded(String folded) {
        long found = 0;
        int state = ROOT;
        for (int i = 0; i < folded.length(); i++) {
            state = next(state, folded.charAt(i));
            found |= bitsAt(state);
        }
        return found;
    }

    private int next(int from, char c) {
        for (int state = from; ; state = failure(state)) {
            int child = child(state, c);
            if (child != ROOT || state == ROOT) {
                return child;
            }
        }
    }

    /** Where an edge of the trie leads, or {@link #ROOT} if there is no such edge. */
    int child(int state, char c) {
        int following = state + 1;
        if (following < labels.length && labels[following] == c && !reachedByFork.get(following)) {
            return following;
        }
        int fork = Arrays.binarySearch(forks, fork(state, c));
        return fork < 0 ? ROOT : forkTargets[fork];
    }

    private static long fork(int state, char c) {
        return (long) state << Character.SIZE | c;
    }

    int failure(int state) {
        return links[state] >>> KEYWORD_BITS;
    }

    long bitsAt(int state) {
        return bits[links[state] & KEYWORD_MASK];
    }

    int states() {
        return labels.length;
    }

    int longestKeyword() {
        return longestKeyword;
    }

    /** The chars that the keywords use, in order. */
    int[] alphabet() {
        BitSet used = new BitSet();
        for (int state = ROOT + 1; state < labels.length; state++) {
            used.set(labels[state]);
        }
        return used.stream().toArray();
    }
}
