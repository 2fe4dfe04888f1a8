package dev.watchpost.similar;

import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.GENERATE_WORD_PARTS;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.PRESERVE_ORIGINAL;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.SPLIT_ON_CASE_CHANGE;

import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.ar.ArabicNormalizationFilter;
import org.apache.lucene.analysis.ar.ArabicStemFilter;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.core.DecimalDigitFilter;
import org.apache.lucene.analysis.el.GreekLowerCaseFilter;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.fa.PersianNormalizationFilter;
import org.apache.lucene.analysis.in.IndicNormalizationFilter;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.ConditionalTokenFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.ngram.NGramTokenFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/**
 * Splits text into words without being told its language. Each filter changes only the script that it is for, so one
 * chain serves them all, and a ticket that mixes several.
 */
final class AnyScriptAnalyzer extends Analyzer {
    /** Thai, Lao, Khmer and Burmese, which put no space between words. */
    private static final String UNSPACED = StandardTokenizer.TOKEN_TYPES[StandardTokenizer.SOUTHEAST_ASIAN];

    private static final int UNSPACED_PIECE = 3;

    /** A name from a program, such as {@code export.CsvWriter}, counts both whole and by its parts. */
    private static final int NAMES_AND_PARTS =
            PRESERVE_ORIGINAL | GENERATE_WORD_PARTS | GENERATE_NUMBER_PARTS | SPLIT_ON_CASE_CHANGE;

    @Override
    protected TokenStreamComponents createComponents(String field) {
        Tokenizer source = new StandardTokenizer();
        TokenStream words = new CJKBigramFilter(source);
        words = new OfType(
                words, UNSPACED::equals, in -> new NGramTokenFilter(in, UNSPACED_PIECE, UNSPACED_PIECE, true));
        words = new EnglishPossessiveFilter(words);
        words = new WordDelimiterGraphFilter(words, NAMES_AND_PARTS, null);
        // It lowers every script, and also drops Greek accents and the final sigma.
        words = new GreekLowerCaseFilter(words);
        words = new ASCIIFoldingFilter(new DecimalDigitFilter(words));
        words = new IndicNormalizationFilter(words);
        words = new ArabicStemFilter(new PersianNormalizationFilter(new ArabicNormalizationFilter(words)));
        words = new PorterStemFilter(new StopFilter(words, EnglishAnalyzer.ENGLISH_STOP_WORDS_SET));
        return new TokenStreamComponents(source, words);
    }

    /** Applies a filter to the tokens of some types alone. */
    private static final class OfType extends ConditionalTokenFilter {
        private final TypeAttribute type = addAttribute(TypeAttribute.class);
        private final Predicate<String> chosen;

        OfType(TokenStream input, Predicate<String> chosen, UnaryOperator<TokenStream> filter) {
            super(input, filter);
            this.chosen = chosen;
        }

        @Override
        protected boolean shouldFilter() {
            return chosen.test(type.type());
        }
    }
}
