package dev.watchpost.similar;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.util.StringHelper;

/**
 * The distinct words of one text, each weighted by the logarithm of its count. A word is kept as its hash, so that no
 * dictionary grows with the tickets. Immutable.
 */
final class Words {
    /** The first line or sentence is the title, or says what a title would. Its words count twice. */
    private static final Pattern END_OF_HEADLINE = Pattern.compile("\\R|[.!?؟।]\\s|。");

    private static final int LONGEST_HEADLINE = 200;

    final int[] hashes;
    final float[] weights;

    private Words(Map<Integer, Integer> counts) {
        hashes = new int[counts.size()];
        weights = new float[counts.size()];
        int i = 0;
        for (Map.Entry<Integer, Integer> word : counts.entrySet()) {
            hashes[i] = word.getKey();
            weights[i++] = (float) (1 + Math.log(word.getValue()));
        }
    }

    static Words of(String text, Analyzer analyzer) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).strip();
        Matcher end = END_OF_HEADLINE.matcher(plain);
        int headline = Math.min(LONGEST_HEADLINE, end.find() ? end.start() : plain.length());
        Map<Integer, Integer> counts = new HashMap<>();
        try (TokenStream words = analyzer.tokenStream("", plain)) {
            TermToBytesRefAttribute word = words.getAttribute(TermToBytesRefAttribute.class);
            OffsetAttribute place = words.addAttribute(OffsetAttribute.class);
            words.reset();
            while (words.incrementToken()) {
                int hash = StringHelper.murmurhash3_x86_32(word.getBytesRef(), 0);
                counts.merge(hash, place.startOffset() < headline ? 2 : 1, Integer::sum);
            }
            words.end();
        } catch (IOException e) {
            throw new UncheckedIOException("a string cannot fail to be read", e);
        }
        return new Words(counts);
    }

    int bytes() {
        return hashes.length * (Integer.BYTES + Float.BYTES);
    }
}
