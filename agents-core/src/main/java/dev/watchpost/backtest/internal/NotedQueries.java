package dev.watchpost.backtest.internal;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.document.TextFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds SQL in a model's notes: in a code block, in backticks, or bare up to a semicolon or an empty line. */
final class NotedQueries {
    private static final String START = "(?:SELECT\\s|WITH\\s+(?:RECURSIVE\\s+)?\\w+\\s*(?:\\([^)]*\\)\\s*)?AS\\b)";
    private static final String COMMENTS = "(?:--[^\\n]*\\n\\s*)*";

    private static final List<Pattern> FORMS = List.of(
            Pattern.compile("(?is)```\\w*\\s+(" + COMMENTS + START + ".*?)```"),
            Pattern.compile("(?is)`(" + START + "[^`]*)`"),
            // Capitals first, since prose says "select" too.
            bare(""),
            bare("i"));

    private NotedQueries() {}

    /** The entry's one query, or the one whose introduction names the tag. */
    static String find(String path, String content, String tag) {
        String text = TextFiles.normalize(path, content);
        Pattern mention = Pattern.compile("(?i)(?<![\\w-])" + Pattern.quote(tag) + "(?![\\w-])");
        for (Pattern form : FORMS) {
            List<String> all = new ArrayList<>();
            List<String> named = new ArrayList<>();
            int end = 0;
            for (Matcher query = form.matcher(text); query.find(); end = query.end()) {
                String sql = query.group(1).strip().replaceFirst(";$", "").strip();
                all.add(sql);
                if (mention.matcher(text.substring(end, query.end())).find()) {
                    named.add(sql);
                }
            }
            if (all.size() == 1 || named.size() == 1) {
                return (all.size() == 1 ? all : named).get(0);
            }
            if (!all.isEmpty()) {
                throw new InvalidInputException(
                        path,
                        "holds " + all.size() + " queries, and '" + tag + "' introduces " + named.size() + " of them");
            }
        }
        throw new InvalidInputException(path, "holds no SELECT");
    }

    private static Pattern bare(String flags) {
        return Pattern.compile("(?s" + flags + ")\\b(" + START + ".*?)(?:;[ \\t]*(?:\\n|\\z)|\\n[ \\t]*\\n|\\z)");
    }
}
