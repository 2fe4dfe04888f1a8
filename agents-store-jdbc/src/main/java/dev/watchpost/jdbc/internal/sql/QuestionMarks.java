package dev.watchpost.jdbc.internal.sql;

import org.jdbi.v3.core.statement.ParsedParameters;
import org.jdbi.v3.core.statement.ParsedSql;
import org.jdbi.v3.core.statement.SqlParser;
import org.jdbi.v3.core.statement.StatementContext;

/**
 * Tells Jdbi how many parameters a statement of ours has: each {@code ?} outside a string. Jdbi's own parser also looks
 * for named ones, which we do not use, and a new store spends about a third of its first work in it.
 */
final class QuestionMarks implements SqlParser {
    @Override
    public ParsedSql parse(String sql, StatementContext context) {
        int count = 0;
        boolean inString = false;
        for (int i = 0; i < sql.length(); i++) {
            char next = sql.charAt(i);
            if (next == '\'') {
                inString = !inString;
            } else if (next == '?' && !inString) {
                count++;
            }
        }
        return ParsedSql.of(sql, ParsedParameters.positional(count));
    }

    @Override
    public String nameParameter(String name, StatementContext context) {
        throw new UnsupportedOperationException("our statements have no named parameters");
    }
}
