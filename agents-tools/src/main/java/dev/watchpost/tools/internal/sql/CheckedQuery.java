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

    /** What a database is given for the placeholders. */
    private record Spellings(String time, String subjectEnd, String epochStart, String epochEnd) {
        static Spellings of(Dialect dialect) {
            return switch (dialect) {
                // A view's column may have no affinity, and then 42 and '42' differ. IN still uses the index.
                case SQLITE -> new Spellings(" ? ", ") IN (?, ?))", " (unixepoch((", ")))");
                case POSTGRESQL ->
                    new Spellings(
                            " CAST(? AS timestamptz) ",
                            ") = ?)",
                            " (CAST(floor(extract(epoch FROM (",
                            "))) AS bigint))");
                case MYSQL, MARIADB ->
                    new Spellings(
                            " CAST(? AS DATETIME(3)) ", ") = ?)", " (TIMESTAMPDIFF(SECOND, '1970-01-01', (", ")))");
            };
        }
    }

    private final JdbcSql scan;
    private final JdbcSql oneSubject;
    private final Set<String> calls = new TreeSet<>();
    private final Set<String> fields = new TreeSet<>();
    private final Set<String> withNames = new TreeSet<>();

    CheckedQuery(List<SqlToken> tokens, Dialect dialect) {
        scan = render(withoutSubjects(tokens), dialect);
        oneSubject = render(tokens, dialect);
        for (int i = 0; i < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            boolean dotted = SqlToken.at(tokens, i - 1).is(".");
            SqlToken next = SqlToken.at(tokens, i + 1);
            if (dialect.isMySql() && namesAWithQuery(tokens, i)) {
                withNames.add(token.name());
            } else if (token.isIdentifier() && next.opens()) {
                String schema = SqlToken.at(tokens, i - 2).name();
                calls.add(
                        dotted && (dialect.isMySql() || !schema.equals("pg_catalog"))
                                ? schema + "." + token.name()
                                : token.name());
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

    /** On MySQL, the names that WITH declares. */
    Set<String> withNames() {
        return Collections.unmodifiableSet(withNames);
    }

    /** As in {@code name AS (} or {@code name (a, b) AS (}, which no call can be part of. */
    private static boolean namesAWithQuery(List<SqlToken> tokens, int index) {
        int after = index + 1;
        if (SqlToken.at(tokens, after).is("(")) {
            do {
                after += 2;
            } while (SqlToken.at(tokens, after - 1).isIdentifier()
                    && SqlToken.at(tokens, after).is(","));
            if (!SqlToken.at(tokens, after++).is(")")) {
                return false;
            }
        }
        return tokens.get(index).isIdentifier()
                && SqlToken.at(tokens, after).is("as")
                && SqlToken.at(tokens, after + 1).is("(");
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
        Spellings spellings = Spellings.of(dialect);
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
                                case NOW, BUSINESS_DAYS_AGO, TIME_AGO -> spellings.time();
                                case EPOCH_START -> spellings.epochStart();
                                case EPOCH_END -> spellings.epochEnd();
                                case TENANT, SUBJECT -> " ? ";
                                case SUBJECT_START -> " ((";
                                case SUBJECT_END -> spellings.subjectEnd();
                                case OPERATOR -> token.text().replace("?", "??");
                                case STRING ->
                                    (token.spaced() || token.text().startsWith("'") ? "" : " ") + token.text();
                                default -> token.text();
                            });
            if (EnumSet.of(Kind.NOW, Kind.BUSINESS_DAYS_AGO, Kind.TIME_AGO, Kind.TENANT, Kind.SUBJECT, Kind.SUBJECT_END)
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
