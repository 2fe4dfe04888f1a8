package dev.watchpost.backtest.eval.internal;

import dev.watchpost.internal.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what a model left open. Renderers forgive all of it, each in its own way, so a parser would report nothing. */
public final class Markup {
    private static final Pattern CODE = Pattern.compile("(?s)```.*?```|`[^`\\n]+`");
    private static final Pattern ESCAPE = Pattern.compile("\\\\\\p{Punct}");
    private static final Pattern OPEN_LINK = Pattern.compile("]\\(|<(?:https?|mailto):");
    private static final Pattern SLACK_HTML =
            Pattern.compile("(?i)</?(?:a|b|i|u|p|br|em|strong|ul|ol|li|div|span|h[1-6]|table)(?:\\s[^<>]*)?/?>");

    /** A run of marks that touches a word on one side only: not a bullet, a product, snake_case or "about 5". */
    private static final Pattern EMPHASIS = Pattern.compile(
            "(?<![\\p{L}\\p{N}*_~])(\\*++|_++|~++(?!\\d))(?=\\S)|(?<=[^\\s])(\\*++|_++|~++)(?![\\p{L}\\p{N}])");

    private static final Pattern UNPARSED =
            Pattern.compile("(?is)<!--.*?-->|<!doctype[^>]*>|<(script|style)\\b.*?</\\1\\s*>");
    private static final Pattern TAG =
            Pattern.compile("<(/?)([a-zA-Z][a-zA-Z0-9-]*+)(?:[^<>\"']++|\"[^\"]*+\"|'[^']*+')*+(>?)");
    private static final Set<String> VOID = Set.of(
            "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr");
    private static final Set<String> END_OPTIONAL = Set.of(
            "html",
            "head",
            "body",
            "p",
            "li",
            "dt",
            "dd",
            "option",
            "colgroup",
            "thead",
            "tbody",
            "tfoot",
            "tr",
            "th",
            "td");

    private Markup() {}

    public static List<String> mrkdwnFaults(String text) {
        String prose = CODE.matcher(ESCAPE.matcher(text).replaceAll("x")).replaceAll("x");
        String words = Links.without(prose);
        List<String> faults = new ArrayList<>();
        if (prose.contains("`")) {
            faults.add("code is left open");
        }
        if (OPEN_LINK.matcher(Links.withoutMarked(prose)).find()) {
            faults.add("a link is left open");
        }
        SLACK_HTML.matcher(prose).results().findFirst().ifPresent(tag -> faults.add("has the HTML " + tag.group()));
        words.lines()
                .filter(line -> !line.matches("[\\s*_-]*") && isUnbalanced(line))
                .forEach(line -> faults.add("emphasis is left open in: " + Text.cut(line.strip(), 60)));
        return faults;
    }

    public static List<String> htmlFaults(String text) {
        Deque<String> open = new ArrayDeque<>();
        boolean any = false;
        for (Matcher tag = TAG.matcher(UNPARSED.matcher(text).replaceAll("")); tag.find(); any = true) {
            String name = tag.group(2).toLowerCase(Locale.ROOT);
            if (tag.group(3).isEmpty()) {
                return List.of("the tag <" + name + " does not end");
            }
            if (!tag.group(1).isEmpty()) {
                while (!open.isEmpty() && !open.element().equals(name) && END_OPTIONAL.contains(open.element())) {
                    open.pop();
                }
                if (!name.equals(open.poll())) {
                    return List.of("</" + name + "> is out of place");
                }
            } else if (!VOID.contains(name) && !tag.group().endsWith("/>")) {
                open.push(name);
            }
        }
        open.removeAll(END_OPTIONAL);
        return any ? open.stream().map(name -> "<" + name + "> is left open").toList() : List.of("has no HTML");
    }

    /** A single mark and a double one each come in pairs, and three marks are one of each. */
    private static boolean isUnbalanced(String line) {
        Map<Character, Integer> open = new HashMap<>();
        EMPHASIS.matcher(line)
                .results()
                .forEach(run -> open.merge(run.group().charAt(0), run.group().length(), (one, other) -> one ^ other));
        return open.values().stream().anyMatch(left -> left != 0);
    }
}
