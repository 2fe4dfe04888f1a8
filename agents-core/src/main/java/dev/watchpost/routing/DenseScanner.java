package dev.watchpost.routing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The fast form of a {@link KeywordScanner}: a column for each folded char in use, which gives the next state for each
 * state.
 *
 * <p>A step must wait for the step before it, but its column depends on the text alone and is fetched meanwhile, so
 * the wait is one load. To fill even that wait, the two halves of a text are read abreast.
 *
 * <p>States are numbered shallowest first, which keeps those that most text visits in few cache lines. Those where a
 * keyword ends come last, so that one comparison tells them from the rest.
 */
final class DenseScanner implements KeywordScanner {
    private static final int START = 0;

    /** What a scan finds when it meets a char that it cannot fold. It has every bit, so it is always enough to stop. */
    private static final long UNREADABLE = -1;

    /** The chars up to the end of the Arabic block and a little beyond find their column without being folded. */
    private static final int COMMON_CHARS = 0x800;

    /** The halves share a few chars, since a match is seldom under way for longer and so seldom needs finishing. */
    private static final int OVERLAP = 4;

    private final char[][] columnByFolded;
    private final char[][] columnByCommon = new char[COMMON_CHARS][];

    /** Serves every char that no keyword uses. */
    private final char[] toStart;

    private final char[] toUnreadable;
    private final long[] bits;
    private final char[] depths;
    private final int firstMatching;

    static boolean fits(SparseScanner trie, int maxCells) {
        return trie.states() <= Character.MAX_VALUE && trie.states() * (trie.alphabet().length + 2L) <= maxCells;
    }

    DenseScanner(SparseScanner trie) {
        int states = trie.states();
        int[] alphabet = trie.alphabet();
        List<Integer> shallowestFirst = shallowestFirst(trie, alphabet);
        List<Integer> matchingLast = new ArrayList<>(shallowestFirst);
        matchingLast.sort(Comparator.comparing(state -> trie.bitsAt(state) != 0));
        firstMatching = (int)
                matchingLast.stream().filter(state -> trie.bitsAt(state) == 0).count();

        char[] numbers = new char[states];
        bits = new long[states + 1];
        for (int number = 0; number < states; number++) {
            numbers[matchingLast.get(number)] = (char) number;
            bits[number] = trie.bitsAt(matchingLast.get(number));
        }
        // One extra state spares the scan a test for each char. No step is taken from it.
        bits[states] = UNREADABLE;
        toUnreadable = new char[states];
        Arrays.fill(toUnreadable, (char) states);

        toStart = new char[states];
        depths = new char[states];
        columnByFolded = new char[Arrays.stream(alphabet).max().orElse(0) + 1][];
        Arrays.fill(columnByFolded, toStart);
        Arrays.stream(alphabet).forEach(letter -> columnByFolded[letter] = new char[states]);
        for (int state : shallowestFirst) {
            for (int letter : alphabet) {
                char[] column = columnByFolded[letter];
                int child = trie.child(state, (char) letter);
                if (child == SparseScanner.ROOT) {
                    column[numbers[state]] = column[numbers[trie.failure(state)]];
                } else {
                    column[numbers[state]] = numbers[child];
                    depths[numbers[child]] = (char) (depths[numbers[state]] + 1);
                }
            }
        }
        Arrays.setAll(columnByCommon, c -> columnOfTyped((char) c));
    }

    private static List<Integer> shallowestFirst(SparseScanner trie, int[] alphabet) {
        List<Integer> states = new ArrayList<>(List.of(SparseScanner.ROOT));
        for (int i = 0; i < states.size(); i++) {
            for (int letter : alphabet) {
                int child = trie.child(states.get(i), (char) letter);
                if (child != SparseScanner.ROOT) {
                    states.add(child);
                }
            }
        }
        return states;
    }

    @Override
    public long scan(String text, long enough) {
        long found = scanTyped(text, enough);
        return found == UNREADABLE ? scanFolded(Folding.fold(text)) : found;
    }

    private long scanTyped(String text, long enough) {
        int middle = Math.max(0, text.length() - OVERLAP) / 2;
        int steps = text.length() - middle;
        long found = 0;
        int front = START;
        int back = START;
        for (int i = 0; i < steps; i++) {
            front = next(front, text.charAt(i));
            back = next(back, text.charAt(middle + i));
            if (front >= firstMatching || back >= firstMatching) {
                found |= bits[front] | bits[back];
                if ((found & enough) == enough) {
                    return endsLetter(text, i) && endsLetter(text, middle + i) ? found : UNREADABLE;
                }
            }
        }
        // Finishes any match that began before the middle, which the back half cannot have seen.
        for (int i = steps; i - depths[front] < middle && i < text.length(); i++) {
            front = next(front, text.charAt(i));
            found |= bits[front];
        }
        return found;
    }

    /** A scan may stop only where no mark can follow, which would turn the last letter of a match into another. */
    private static boolean endsLetter(String text, int index) {
        return index + 1 == text.length() || Folding.simple(text.charAt(index + 1)) != Folding.NOT_SIMPLE;
    }

    private long scanFolded(String folded) {
        long found = 0;
        int state = START;
        for (int i = 0; i < folded.length(); i++) {
            state = columnOfFolded(folded.charAt(i))[state];
            found |= bits[state];
        }
        return found;
    }

    private int next(int state, char typed) {
        return typed < columnByCommon.length ? columnByCommon[typed][state] : columnOfTyped(typed)[state];
    }

    private char[] columnOfTyped(char typed) {
        char folded = Folding.simple(typed);
        return folded == Folding.NOT_SIMPLE ? toUnreadable : columnOfFolded(folded);
    }

    private char[] columnOfFolded(char folded) {
        return folded < columnByFolded.length ? columnByFolded[folded] : toStart;
    }
}
