package dev.watchpost.backtest.eval;

import dev.watchpost.backtest.eval.internal.Links;
import dev.watchpost.backtest.eval.internal.Markup;
import dev.watchpost.backtest.eval.internal.OldestFirst;
import dev.watchpost.backtest.eval.internal.Outline;
import java.net.URI;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Scores one attempt. Those made here are deterministic, and apply only to attempts that have something to check. It
 * is called from the thread that runs the eval.
 */
@FunctionalInterface
public interface Scorer {
    /** The verdict. An exception ends the eval. */
    Score score(Attempt attempt);

    /** The run wrote one text: never several, and not none if the case expects a message. */
    static Scorer oneMessage() {
        return attempt -> {
            boolean expected = attempt.given().at("/expect/messages").asInt() > 0;
            int written = attempt.texts().size();
            return written == 0 && !expected
                    ? Score.NONE
                    : Score.of(written == 1 ? List.of() : List.of("wrote " + written + " messages"));
        };
    }

    /** Each of these is in a heading or a bold line of each text, in any letter case. */
    static Scorer sections(String... headings) {
        List<String> wanted = List.of(headings);
        return ofTexts(text -> Outline.missing(text, wanted));
    }

    /**
     * Alerts of one tag, and the lines under each heading, name the oldest first. Ages come from the case's watch rows
     * and tool results that have both columns; times must be numbers, or text that sorts as they do.
     */
    static Scorer oldestFirst(String idColumn, String timeColumn) {
        return new OldestFirst(idColumn, timeColumn);
    }

    /** No text leaves code, emphasis or a link open, in mrkdwn's spelling or Markdown's, or has HTML for Slack to show raw. */
    static Scorer wellFormedMrkdwn() {
        return ofTexts(Markup::mrkdwnFaults);
    }

    /** Each text is HTML whose elements nest and are closed, where HTML asks for that. */
    static Scorer wellFormedHtml() {
        return ofTexts(Markup::htmlFaults);
    }

    /**
     * Each link of each text is one that the host accepts, and no id stands outside a link. Nothing is fetched.
     *
     * @param rawId what an id looks like
     * @param resolves asked about each absolute HTTP link; any other link is a fault, but for {@code mailto}
     */
    static Scorer links(Pattern rawId, Predicate<URI> resolves) {
        return ofTexts(text -> Links.faults(text, rawId, resolves));
    }

    private static Scorer ofTexts(Function<String, List<String>> faults) {
        return attempt -> attempt.texts().isEmpty()
                ? Score.NONE
                : Score.of(attempt.texts().stream()
                        .flatMap(text -> faults.apply(text).stream())
                        .distinct()
                        .toList());
    }
}
