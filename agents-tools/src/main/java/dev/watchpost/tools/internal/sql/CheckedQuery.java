package dev.watchpost.tools.internal.sql;

import dev.watchpost.tools.internal.sql.SqlToken.Kind;
import dev.watchpost.watch.WatchRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A query that has passed the {@link SqlGuard}, ready for JDBC in its two forms. Immutable. */
public final class CheckedQuery {
    /**
     * SQL with JDBC's question marks.
     *
     * @param placeholders for each, in order; the end of a subject stands for all the marks of its comparison
     */
    public record JdbcSql(String sql, List<SqlToken> placeholders) {}

    private final JdbcSql scan;
    private final JdbcSql oneSubject;
    private final Set<String> calls = new TreeSet<>();
    private final Set<String> fields = new TreeSet<>();

    CheckedQuery(List<SqlToken> tokens, Dialect dialect) {
        scan = render(withoutSubjects(tokens), dialect);
        oneSubject = render(tokens, dialect);
        for (int i = 0; i < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            boolean dotted = SqlToken.at(tokens, i - 1).is(".");
            SqlToken next = SqlToken.at(tokens, i + 1);
            // A subject is rendered in brackets, which would make the name before it a call.
            if (token.isIdentifier() && (next.is("(") || next.kind() == Kind.SUBJECT_START)) {
                String schema = SqlToken.at(tokens, i - 2).name();
                calls.add(dotted && !schema.equals("pg_catalog") ? schema + "." + token.name() : token.name());
            } else if (token.isIdentifier() && dotted) {
                fields.add(token.name());
            }
        }
    }

    public JdbcSql jdbcSql(WatchRequest request) {
        return request.subject().isEmpty() ? scan : oneSubject;
    }

    /** Every name before an opening bracket, which takes in every function that is called in the usual way. */
    Set<String> calls() {
        return Collections.unmodifiableSet(calls);
    }

    /** Every other name after a dot. PostgreSQL reads {@code t.f} as {@code f(t)} where there is no such column. */
    Set<String> fields() {
        return Collections.unmodifiableSet(fields);
    }

    private static List<SqlToken> withoutSubjects(List<SqlToken> tokens) {
        List<SqlToken> kept = new ArrayList<>();
        int depth = 0;
        for (SqlToken token : tokens) {
            if (depth == 0) {
                kept.add(
                        token.kind() == Kind.SUBJECT_START ? new SqlToken(Kind.PUNCTUATION, "(1=1)", "", true) : token);
            }
            depth += token.kind() == Kind.SUBJECT_START ? 1 : token.kind() == Kind.SUBJECT_END ? -1 : 0;
        }
        return kept;
    }

    private static JdbcSql render(List<SqlToken> tokens, Dialect dialect) {
        boolean postgres = dialect == Dialect.POSTGRESQL;
        StringBuilder sql = new StringBuilder();
        List<SqlToken> placeholders = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            if (dialect == Dialect.SQLITE && startsEqualsSubject(tokens, i)) {
                // Bound like the end of a subject, and for the same reason.
                sql.append(" IN (?, ?) ");
                placeholders.add(new SqlToken(Kind.SUBJECT_END, "", "", true));
                i++;
                continue;
            }
            sql.append(token.spaced() ? " " : "")
                    .append(
                            switch (token.kind()) {
                                case NOW, BUSINESS_DAYS_AGO -> postgres ? " CAST(? AS timestamptz) " : " ? ";
                                case TENANT, SUBJECT -> " ? ";
                                case SUBJECT_START -> " ((";
                                // A view's column may have no affinity, and then 42 and '42' differ. IN still uses the
                                // index.
                                case SUBJECT_END -> postgres ? ") = ?)" : ") IN (?, ?))";
                                case OPERATOR -> token.text().replace("?", "??");
                                case STRING ->
                                    (token.spaced() || token.text().startsWith("'") ? "" : " ") + token.text();
                                default -> token.text();
                            });
            if (EnumSet.of(Kind.NOW, Kind.BUSINESS_DAYS_AGO, Kind.TENANT, Kind.SUBJECT, Kind.SUBJECT_END)
                    .contains(token.kind())) {
                placeholders.add(token);
            }
        }
        return new JdbcSql(sql.toString(), List.copyOf(placeholders));
    }

    private static boolean startsEqualsSubject(List<SqlToken> tokens, int index) {
        SqlToken after = SqlToken.at(tokens, index + 2);
        return tokens.get(index).text().equals("=")
                && SqlToken.at(tokens, index + 1).kind() == Kind.SUBJECT
                && after.kind() != Kind.OPERATOR
                && !after.is("collate");
    }
}
