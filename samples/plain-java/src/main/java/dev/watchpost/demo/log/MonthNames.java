package dev.watchpost.demo.log;

import java.time.Month;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts a date's words into English. Programs and JDK releases shorten a month each in their own way, as {@code sep},
 * {@code sept} or {@code sept.}, so a formatter with a locale reads only some exports.
 */
final class MonthNames {
    private static final Pattern WORD = Pattern.compile("([\\p{L}\\p{M}]{3,20})\\.?");
    private static final Pattern HALF_OF_DAY = Pattern.compile("(?i)(?<!\\p{L})([ap])\\. ?m\\.?");

    /** From the surest way to match a word with a name to the loosest, which reads the German {@code Mrz}. */
    private static final List<BiPredicate<String, String>> MATCHES =
            List.of(String::equals, String::startsWith, MonthNames::hasLettersOf);

    private final Map<Month, List<String>> names;

    MonthNames(Locale locale) {
        names = Stream.of(Month.values())
                .collect(Collectors.toMap(
                        month -> month,
                        month -> Stream.of(TextStyle.FULL, TextStyle.FULL_STANDALONE, TextStyle.SHORT)
                                .map(style -> Cells.keyword(month.getDisplayName(style, locale)))
                                .toList()));
    }

    String inEnglish(String date) {
        return WORD.matcher(HALF_OF_DAY.matcher(date).replaceAll("$1M"))
                .replaceAll(word -> month(Cells.keyword(word.group(1)))
                        .map(month -> month.getDisplayName(TextStyle.SHORT, Locale.ENGLISH))
                        .orElse(Matcher.quoteReplacement(word.group())));
    }

    /** Empty unless the word fits just one month. */
    private Optional<Month> month(String word) {
        return MATCHES.stream()
                .map(match -> names.entrySet().stream()
                        .filter(month -> month.getValue().stream().anyMatch(name -> match.test(name, word)))
                        .map(Map.Entry::getKey)
                        .toList())
                .filter(months -> !months.isEmpty())
                .findFirst()
                .filter(months -> months.size() == 1)
                .map(months -> months.get(0));
    }

    private static boolean hasLettersOf(String name, String word) {
        int found = 0;
        for (int i = 0; i < name.length() && found < word.length(); i++) {
            found += name.charAt(i) == word.charAt(found) ? 1 : 0;
        }
        return found == word.length() && name.charAt(0) == word.charAt(0);
    }
}
