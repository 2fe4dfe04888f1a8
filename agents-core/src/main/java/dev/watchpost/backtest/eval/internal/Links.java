package dev.watchpost.backtest.eval.internal;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The links of a text, in HTML, Markdown, mrkdwn or bare. */
public final class Links {
    private static final String MARKED = "<a\\s[^>]*?href\\s*=\\s*[\"']?([^\"'\\s>]*)[^>]*>.*?</a\\s*>"
            + "|\\[(?:[^\\[\\]\\n]++|\\[[^\\[\\]\\n]*+])*+]\\(((?:[^()\\s]++|\\([^()\\s]*+\\))*+)(?:\\s+\"[^\"]*\")?\\)"
            + "|<((?:https?|mailto):[^|<>\\s]*)(?:\\|[^<>\\n]*)?>";
    private static final Pattern MARKED_LINK = Pattern.compile("(?is)" + MARKED);
    private static final Pattern LINK =
            Pattern.compile("(?is)" + MARKED + "|(https?://[^\\s<>\"]*[^\\s<>\".,;:!?)*_~])");

    private Links() {}

    public static List<String> faults(String text, Pattern rawId, Predicate<URI> resolves) {
        Stream<String> dead = LINK.matcher(text)
                .results()
                .flatMap(link -> IntStream.rangeClosed(1, link.groupCount())
                        .mapToObj(link::group)
                        .filter(Objects::nonNull))
                .map(target -> target.replace("&amp;", "&"))
                .filter(target -> !leadsSomewhere(target, resolves))
                .map(target -> "the link '" + target + "' does not resolve");
        Stream<String> bare = rawId.matcher(without(text)).results().map(id -> id.group() + " is not a link");
        return Stream.concat(dead, bare).toList();
    }

    static String without(String text) {
        return LINK.matcher(text).replaceAll("link");
    }

    static String withoutMarked(String text) {
        return MARKED_LINK.matcher(text).replaceAll("link");
    }

    private static boolean leadsSomewhere(String target, Predicate<URI> resolves) {
        try {
            URI link = new URI(target);
            String scheme = requireNonNullElse(link.getScheme(), "").toLowerCase(Locale.ROOT);
            return scheme.equals("mailto")
                    || (scheme.matches("https?") && link.getHost() != null && resolves.test(link));
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
