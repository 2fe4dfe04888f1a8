package dev.watchpost.routing;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;

/** The fast form of a {@link KeywordScanner}: a row for each state, and a column for each folded char in use. */
final class DenseScanner implements KeywordScanner {
    private static final int UNUSED_COLUMN = 0;
    private static final int NOT_SIMPLE_COLUMN = 1;
    private static final int FIRST_LETTER_COLUMN = 2;

    private static final int MIN_LENGTH_FOR_LANES = 128;

    private final int[] alphabet;

    /** Has every char, at 128 KiB: a search for the rare ones, even if seldom made, halved the speed of a scan. */
    private final char[] columns = new char[Character.MAX_VALUE + 1];

    private final int rowShift;
    private final char[] table;
    private final long[] bits;
    private final int overlap;

    static boolean fits(SparseScanner trie, int maxCells) {
        long rows = trie.states() + 1L;
        return rows <= Character.MAX_VALUE && rows << rowShift(trie.alphabet()) <= maxCells;
    }

    private static int rowShift(int[] alphabet) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(FIRST_LETTER_COLUMN + alphabet.length - 1);
    }

    DenseScanner(SparseScanner trie) {
        alphabet = trie.alphabet();
        rowShift = rowShift(alphabet);
        overlap = trie.longestKeyword() - 1;
        for (int c = 0; c < columns.length; c++) {
            char folded = Folding.simple((char) c);
            columns[c] = (char) (folded == Folding.NOT_SIMPLE ? NOT_SIMPLE_COLUMN : letterColumn(folded));
        }

        // One extra state marks the result as void by its sign, which spares the scan a test for each char.
        int notSimple = trie.states();
        table = new char[(notSimple + 1) << rowShift];
        bits = new long[notSimple + 1];
        bits[notSimple] = Long.MIN_VALUE;

        Queue<Integer> shallowestFirst = new ArrayDeque<>(List.of(SparseScanner.ROOT));
        while (!shallowestFirst.isEmpty()) {
            int state = shallowestFirst.remove();
            int row = state << rowShift;
            bits[state] = trie.bitsAt(state);
            System.arraycopy(table, trie.failure(state) << rowShift, table, row, 1 << rowShift);
            table[row + NOT_SIMPLE_COLUMN] = (char) notSimple;
            for (int letter = 0; letter < alphabet.length; letter++) {
                int child = trie.child(state, (char) alphabet[letter]);
                if (child != SparseScanner.ROOT) {
                    table[row + FIRST_LETTER_COLUMN + letter] = (char) child;
                    shallowestFirst.add(child);
                }
            }
        }
    }

    @Override
    public long scan(String text) {
        long found = text.length() < MIN_LENGTH_FOR_LANES + overlap ? scanOneLane(text) : scanFourLanes(text);
        return found >= 0 ? found : scanFolded(Folding.fold(text));
    }

    private long scanOneLane(String text) {
        long found = 0;
        int state = SparseScanner.ROOT;
        for (int i = 0; i < text.length(); i++) {
            state = next(state, columns[text.charAt(i)]);
            found |= bits[state];
        }
        return found;
    }

    /**
     * Each look-up waits for the one before it, so four quarters of the text are read abreast. They overlap by enough
     * that every keyword lies wholly within one.
     */
    private long scanFourLanes(String text) {
        int stride = (text.length() - overlap) / 4;
        int steps = text.length() - 3 * stride;
        long found = 0;
        int a = SparseScanner.ROOT;
        int b = SparseScanner.ROOT;
        int c = SparseScanner.ROOT;
        int d = SparseScanner.ROOT;
        for (int i = 0; i < steps; i++) {
            a = next(a, columns[text.charAt(i)]);
            b = next(b, columns[text.charAt(i + stride)]);
            c = next(c, columns[text.charAt(i + 2 * stride)]);
            d = next(d, columns[text.charAt(i + 3 * stride)]);
            found |= bits[a] | bits[b] | bits[c] | bits[d];
        }
        return found;
    }

    private long scanFolded(String folded) {
        long found = 0;
        int state = SparseScanner.ROOT;
        for (int i = 0; i < folded.length(); i++) {
            int column = columns[folded.charAt(i)];
            state = next(state, column == NOT_SIMPLE_COLUMN ? letterColumn(folded.charAt(i)) : column);
            found |= bits[state];
        }
        return found;
    }

    private int next(int state, int column) {
        return table[(state << rowShift) + column];
    }

    private int letterColumn(char folded) {
        int letter = Arrays.binarySearch(alphabet, folded);
        return letter < 0 ? UNUSED_COLUMN : FIRST_LETTER_COLUMN + letter;
    }
}
