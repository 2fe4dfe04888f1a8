package dev.watchpost.tools.internal.sql;

import java.util.Arrays;
import java.util.List;

/**
 * One token of a query.
 *
 * @param text as written; for {@link Kind#BUSINESS_DAYS_AGO}, just the number, and for {@link Kind#TIME_AGO} that of minutes
 * @param name for an identifier, its spelling once the database has unquoted and folded it; otherwise empty
 * @param spaced whether a space or a comment stood before it
 */
record SqlToken(Kind kind, String text, String name, boolean spaced) {
    /** Stands in for what is before the first token or after the last. */
    static final SqlToken NONE = new SqlToken(Kind.PUNCTUATION, "", "", false);

    enum Kind {
        /** A keyword or an unquoted name. */
        WORD,
        /** What can only be a name: it is quoted, or follows a dot. */
        NAME,
        STRING,
        NUMBER,
        OPERATOR,
        PUNCTUATION,
        NOW,
        TENANT,
        BUSINESS_DAYS_AGO,
        TIME_AGO,
        EPOCH_START,
        EPOCH_END,
        /** {@code :subject}, a value; the two below enclose the condition on a column. */
        SUBJECT,
        SUBJECT_START,
        SUBJECT_END
    }

    static SqlToken at(List<SqlToken> tokens, int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : NONE;
    }

    boolean isIdentifier() {
        return kind == Kind.WORD || kind == Kind.NAME;
    }

    /** The name as that of a table, whose letter case counts on MySQL. */
    String tableName(Dialect dialect) {
        return dialect.isMySql() ? text.replace("`", "") : name;
    }

    /** Whether the database gets an opening bracket for it. */
    boolean opens() {
        return is("(") || kind == Kind.SUBJECT_START || kind == Kind.EPOCH_START;
    }

    /** Whether this is one of these lower-case keywords or punctuation marks. */
    boolean is(String... choices) {
        return (kind == Kind.WORD || kind == Kind.PUNCTUATION)
                && Arrays.asList(choices).contains(kind == Kind.WORD ? name : text);
    }
}
