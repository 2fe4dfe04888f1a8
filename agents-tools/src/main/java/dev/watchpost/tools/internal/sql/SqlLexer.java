package dev.watchpost.tools.internal.sql;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import dev.watchpost.tools.internal.sql.SqlToken.Kind;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a query the way its database would. Both the parser and the database are then given text rebuilt from these
 * tokens, so a quote or a comment cannot mean one thing to the guard and another to the database.
 */
final class SqlLexer {
    static final int MAX_LENGTH = 20_000;
    static final int MAX_DEPTH = 32;

    private static final String LETTER = "A-Za-z_\\x{80}-\\x{10FFFF}";
    private static final Pattern SPACE = Pattern.compile("(?U)[\\s\\uFEFF]++|--[^\\n\\r]*+");
    private static final Pattern COMMENT_MARK = Pattern.compile("/\\*|\\*/");
    private static final Pattern WORD = Pattern.compile("[[" + LETTER + "]&&\\P{Z}][[0-9$" + LETTER + "]&&\\P{Z}]*+");
    private static final Pattern STRING = Pattern.compile("[xXbBnN]?(?:'[^']*+')++");
    private static final Pattern POSTGRES_STRING = Pattern.compile(
            "(?s)[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|(\\$(?:[" + LETTER + "][0-9" + LETTER + "]*+)?\\$).*?\\1");
    private static final Pattern POSTGRES_UNREADABLE = Pattern.compile("[uU]&[\"']|[eE]'");
    private static final Pattern QUOTED = Pattern.compile("(?:\"[^\"]*+\")++");
    private static final Pattern SQLITE_QUOTED = Pattern.compile("(?:`[^`]*+`)++|\\[[^\\]]*+]");
    /** Whether {@code \'} ends a string depends on the session's mode, so it is not read at all. */
    private static final Pattern MYSQL_STRING = Pattern.compile("(?s)[xXbBnN]?'(?:[^'\\\\]++|\\\\[^']|'')*+'");

    private static final Pattern MYSQL_QUOTED = Pattern.compile("([\"`])[^\"`\\\\]++\\1(?!\\1)");
    private static final Pattern MYSQL_COMMENT = Pattern.compile("#[^\\n\\r]*+");
    private static final Pattern NUMBER =
            Pattern.compile("(?>(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?)(?![$" + LETTER + "])");
    private static final Pattern SQLITE_HEX = Pattern.compile("0[xX]\\p{XDigit}++(?![$" + LETTER + "])");
    private static final Pattern OPERATOR = Pattern.compile("(?:(?!--|/\\*)[-+*/<>=~!%&|])++");
    private static final Pattern POSTGRES_OPERATOR = Pattern.compile(":=|(?:(?!--|/\\*)[-+*/<>=~!%&|@#^?])++");
    private static final Pattern PUNCTUATION = Pattern.compile("[(),;.]");
    private static final Pattern POSTGRES_PUNCTUATION = Pattern.compile("::|[\\[\\]]");
    private static final Pattern CURLY_QUOTE = Pattern.compile("[\\p{Pi}\\p{Pf}„‚]");
    private static final Pattern COLON = Pattern.compile(":");
    private static final Pattern NOW = Pattern.compile("(?i):now\\b");
    private static final Pattern TENANT = Pattern.compile("(?i):tenant\\b");
    private static final Pattern SUBJECT = Pattern.compile("(?i):subject\\b");
    private static final Pattern DAYS_AGO = Pattern.compile("(?i)\\{\\{\\s*business_days_ago\\s+(\\d{1,4})\\s*}}");
    private static final Pattern TIME_AGO =
            Pattern.compile("(?i)\\{\\{\\s*(minutes|hours|days)_ago\\s+(\\d{1,4})\\s*}}");
    private static final Pattern EPOCH_START = Pattern.compile("(?i)\\{\\{\\s*epoch\\b");
    private static final Pattern SUBJECT_START = Pattern.compile("(?i)\\{\\{\\s*subject\\b");
    private static final Pattern SUBJECT_END = Pattern.compile("}}");

    private final String sql;
    private final boolean postgres;
    private final boolean mysql;
    private final Matcher matcher;
    private final List<SqlToken> tokens = new ArrayList<>();
    private final Deque<String> closers = new ArrayDeque<>();
    private final Deque<Kind> placeholderEnds = new ArrayDeque<>();
    private int position;

    private SqlLexer(String sql, Dialect dialect) {
        this.sql = sql;
        this.postgres = dialect == Dialect.POSTGRESQL;
        this.mysql = dialect.isMySql();
        this.matcher = SPACE.matcher(sql);
    }

    /** The tokens, less comments and trailing semicolons, with every bracket matched. */
    static List<SqlToken> tokens(String sql, Dialect dialect) {
        if (sql.length() > MAX_LENGTH) {
            throw SqlGuard.refusal("is longer than " + MAX_LENGTH + " characters");
        }
        return new SqlLexer(Text.clean(sql), dialect).readAll();
    }

    private List<SqlToken> readAll() {
        for (boolean spaced = skipSpace(); position < sql.length(); spaced = skipSpace()) {
            SqlToken token = read(spaced);
            matchBrackets(token);
            tokens.add(token);
        }
        if (!closers.isEmpty()) {
            throw SqlGuard.refusal("lacks a closing " + closers.peek());
        }
        while (last().is(";")) {
            tokens.remove(tokens.size() - 1);
        }
        return tokens;
    }

    private boolean skipSpace() {
        int start = position;
        while (true) {
            if (sql.startsWith("/*", position)) {
                skipBlockComment();
            } else if (!take(SPACE) && !(mysql && take(MYSQL_COMMENT))) {
                return position > start;
            }
        }
    }

    private void skipBlockComment() {
        position += 2;
        for (int depth = 1; depth > 0; ) {
            if (!matcher.usePattern(COMMENT_MARK).find(position)) {
                throw SqlGuard.refusal("has a comment that is never closed");
            }
            boolean opens = matcher.group().equals("/*");
            // Only PostgreSQL nests comments.
            position = opens && !postgres ? matcher.start() + 1 : matcher.end();
            depth += opens ? (postgres ? 1 : 0) : -1;
        }
    }

    private SqlToken read(boolean spaced) {
        int start = position;
        if (take(mysql ? MYSQL_STRING : STRING) || (postgres && take(POSTGRES_STRING))) {
            return new SqlToken(Kind.STRING, matcher.group(), "", spaced);
        }
        if (postgres && take(POSTGRES_UNREADABLE)) {
            throw unreadable(start);
        }
        if (take(CURLY_QUOTE)) {
            throw SqlGuard.refusal(
                    "has a curly quote at: " + Text.cut(sql.substring(start), 30) + ". Type straight ones");
        }
        if (take(WORD)) {
            return new SqlToken(last().is(".") ? Kind.NAME : Kind.WORD, matcher.group(), fold(matcher.group()), spaced);
        }
        if (mysql && take(MYSQL_QUOTED)) {
            String name = sql.substring(start + 1, position - 1);
            // In double quotes it would be a string or a name, by the session's mode.
            return new SqlToken(Kind.NAME, "`" + name + "`", fold(name), spaced || last().isIdentifier());
        }
        if (!mysql && (take(QUOTED) || (!postgres && take(SQLITE_QUOTED)))) {
            String text = matcher.group();
            String quote = text.substring(text.length() - 1);
            String name = text.substring(1, text.length() - 1).replace(quote + quote, quote);
            return new SqlToken(Kind.NAME, text, postgres ? name : fold(name), spaced);
        }
        if (take(DAYS_AGO)) {
            return new SqlToken(Kind.BUSINESS_DAYS_AGO, matcher.group(1), "", spaced);
        }
        if (take(TIME_AGO)) {
            Duration unit = ChronoUnit.valueOf(matcher.group(1).toUpperCase(Locale.ROOT))
                    .getDuration();
            return new SqlToken(
                    Kind.TIME_AGO, String.valueOf(unit.toMinutes() * Integer.parseInt(matcher.group(2))), "", spaced);
        }
        Kind kind = readOther(start);
        return new SqlToken(kind, matcher.group(), "", spaced);
    }

    private Kind readOther(int start) {
        if (take(NUMBER) || (!postgres && take(SQLITE_HEX))) {
            return Kind.NUMBER;
        } else if (take(postgres ? POSTGRES_OPERATOR : OPERATOR)) {
            return Kind.OPERATOR;
        } else if (take(PUNCTUATION) || (postgres && take(POSTGRES_PUNCTUATION))) {
            return Kind.PUNCTUATION;
        } else if (take(NOW)) {
            return Kind.NOW;
        } else if (take(TENANT)) {
            return Kind.TENANT;
        } else if (take(SUBJECT)) {
            return Kind.SUBJECT;
        } else if (take(SUBJECT_START)) {
            placeholderEnds.push(Kind.SUBJECT_END);
            return Kind.SUBJECT_START;
        } else if (take(EPOCH_START)) {
            placeholderEnds.push(Kind.EPOCH_END);
            return Kind.EPOCH_START;
        } else if (take(SUBJECT_END)) {
            return requireNonNullElse(placeholderEnds.poll(), Kind.SUBJECT_END);
        } else if ("]".equals(closers.peek()) && take(COLON)) {
            return Kind.PUNCTUATION;
        }
        throw unreadable(start);
    }

    private void matchBrackets(SqlToken token) {
        if (token.is("[") || token.opens()) {
            closers.push(token.is("(") ? ")" : token.is("[") ? "]" : "}}");
            if (closers.size() > MAX_DEPTH) {
                throw SqlGuard.refusal("nests brackets more than " + MAX_DEPTH + " deep");
            }
        } else if ((token.is(")", "]") || token.kind() == Kind.SUBJECT_END || token.kind() == Kind.EPOCH_END)
                && !token.text().equals(closers.poll())) {
            throw SqlGuard.refusal("has a " + token.text() + " that closes nothing");
        }
    }

    private InvalidInputException unreadable(int start) {
        String excerpt = Text.cut(sql.substring(start), 30);
        return SqlGuard.refusal(
                switch (sql.charAt(start)) {
                    case '\'', '"' ->
                        "has a quote that is never closed, at: " + excerpt
                                + (mysql ? ". Within a string, write '' for a quote" : "");
                    case ':', '?', '{', '$', '@' ->
                        "has an unknown placeholder at: " + excerpt + ". The placeholders are :now, :tenant, :subject,"
                                + " {{subject column}}, {{epoch time}}, and {{business_days_ago N}}, {{days_ago N}},"
                                + " {{hours_ago N}} and {{minutes_ago N}}, with N from 0 to 9999";
                    default -> "cannot be read at: " + excerpt;
                });
    }

    private boolean take(Pattern pattern) {
        boolean found =
                matcher.usePattern(pattern).region(position, sql.length()).lookingAt();
        if (found) {
            position = matcher.end();
        }
        return found;
    }

    private SqlToken last() {
        return SqlToken.at(tokens, tokens.size() - 1);
    }

    /** Only ASCII letters are folded, as SQLite and PostgreSQL do. */
    private static String fold(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        name.chars().forEach(c -> folded.append((char) (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c)));
        return folded.toString();
    }
}
