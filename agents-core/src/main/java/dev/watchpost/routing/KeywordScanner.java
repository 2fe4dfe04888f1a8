package dev.watchpost.routing;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Finds, in one pass over a text, which of up to 63 keyword lists have a keyword in it.
 *
 * <p><b>Design.</b> This is Aho-Corasick. Each list owns one bit of a {@code long}, each state knows the bits of the
 * keywords that end there, and a scan is the OR of the states it visits, so it needs no memory of its own. It may
 * stop as soon as the rule that asked for it is sure to win.
 *
 * <p>Nearly every char folds to one char whatever its neighbours are, so a scan folds as it reads and the text is not
 * copied. A combining mark, a surrogate or a letter such as ß breaks that rule. A scan that meets one starts again on
 * a {@linkplain Folding#fold folded copy}, since the letter before a mark may already have matched wrongly.
 *
 * <p>{@link SparseScanner} is the automaton itself, at six bytes a state. Where it is small enough,
 * {@link DenseScanner} expands it into a table with one look-up for each char. The tests hold both to a reference that
 * folds the text and calls {@code contains}.
 */
sealed interface KeywordScanner permits DenseScanner, SparseScanner {
    /** The sign bit is the scanners' own. */
    int MAX_LISTS = Long.SIZE - 1;

    /** More than any text has, so that a scan reads to the end. */
    long NEVER_ENOUGH = -1;

    /**
     * Bit {@code i} is set if the text has a keyword of list {@code i}.
     *
     * @param enough once all of these bits are found the scan may stop, and so leave others out
     */
    long scan(String text, long enough);

    /** Compiles lists of keywords into a table of at most {@code maxCells} or the sparse form. */
    static KeywordScanner of(List<List<String>> lists, int maxCells) {
        SortedMap<String, Long> bitsByKeyword = new TreeMap<>();
        for (int i = 0; i < lists.size(); i++) {
            for (String keyword : Folding.keywords(lists.get(i))) {
                bitsByKeyword.merge(keyword, 1L << i, (a, b) -> a | b);
            }
        }
        SparseScanner sparse = new SparseScanner(bitsByKeyword);
        return DenseScanner.fits(sparse, maxCells) ? new DenseScanner(sparse) : sparse;
    }
}
