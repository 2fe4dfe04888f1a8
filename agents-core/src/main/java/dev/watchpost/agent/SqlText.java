package dev.watchpost.agent;

import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.document.Value;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads SQL from a file. A comment ends with its line, so one on a line that YAML joins to the next would hide that. */
final class SqlText {
    /** A quoted name, a string or a block comment, in which dashes mean nothing; or else a comment, up to the next. */
    private static final Pattern PARTS = Pattern.compile(
            "'[^']*+'|\"[^\"]*+\"|/\\*(?s:.*?)(?:\\*/|\\z)|(?<!\\S)#\\h.*?(?=\\h#\\h|$)|--.*?(?=\\h--|$)",
            Pattern.MULTILINE);

    /** A value and its source differ in these. */
    private static final Pattern QUOTING = Pattern.compile("[\\s\\h'\"\\\\]+");

    private SqlText() {}

    static Optional<String> read(Value value) {
        Optional<String> sql = value.freeText();
        sql.filter(unused -> !value.joinedLines().isEmpty())
                .flatMap(text -> commentOverSeveralLines(text, value.joinedLines()))
                .ifPresent(comment -> value.problem("YAML joins these lines, so that the comment "
                        + Spelling.quote(comment) + " hides what follows it; write sql: | and the lines below it"));
        return sql;
    }

    private static Optional<String> commentOverSeveralLines(String sql, List<String> lines) {
        String typed = String.join("\n", lines.stream().map(SqlText::bare).toList());
        int from = 0;
        for (Matcher part = PARTS.matcher(sql); part.find(); ) {
            if (part.group().startsWith("--") || part.group().startsWith("#")) {
                from = typed.indexOf(bare(part.group()), from) + 1;
                if (from == 0) {
                    return Optional.of(part.group());
                }
            }
        }
        return Optional.empty();
    }

    private static String bare(String text) {
        return QUOTING.matcher(text).replaceAll("");
    }
}
