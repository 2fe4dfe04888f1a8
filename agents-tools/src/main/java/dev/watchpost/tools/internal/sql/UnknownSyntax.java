package dev.watchpost.tools.internal.sql;

import dev.watchpost.tools.internal.sql.SqlToken.Kind;
import java.util.List;
import java.util.Optional;

/**
 * Stand-ins for valid SQL that JSqlParser does not know. Each replaces or drops single keywords, never a bracket or
 * what is inside one, so every table that the database would read is still in the parser's copy.
 */
final class UnknownSyntax {
    private static final String NAME = "\"n\"";

    private final List<SqlToken> tokens;

    UnknownSyntax(List<SqlToken> tokens) {
        this.tokens = tokens;
    }

    /** What the parser should see in place of a word, if not the word itself. */
    Optional<String> standIn(int index) {
        SqlToken word = at(index);
        if (isKeywordUsedAsName(index)) {
            return Optional.of(NAME);
        }
        if (isFilterAfterWithinGroup(index)
                || (word.is("for") && at(opener(index) - 1).is("substring"))) {
            return Optional.of("+");
        }
        if (word.is("select") && at(index + 1).is("from")) {
            return Optional.of("SELECT 1");
        }
        boolean dropped = (word.is("where") && at(index - 1).is("(") && isFilterAfterWithinGroup(index - 2))
                || isBaseWindow(index)
                || isZoneAfterPrecision(index)
                || isZoneAfterPrecision(index - 1)
                || isZoneAfterPrecision(index - 2);
        return dropped ? Optional.of("") : Optional.empty();
    }

    /** The parser reserves these words everywhere, and the databases only in their own clause. */
    private boolean isKeywordUsedAsName(int index) {
        SqlToken before = at(index - 1);
        SqlToken after = at(index + 1);
        if (before.is("as") && after.is(",", "from")) {
            return true;
        }
        return switch (at(index).name()) {
            case "current" -> !after.is("row");
            case "unbounded" -> !after.is("preceding", "following");
            case "ties" -> !before.is("exclude") && !at(index - 2).is("row", "rows");
            case "bigint",
                    "decimal",
                    "double",
                    "enum",
                    "float",
                    "int",
                    "integer",
                    "numeric",
                    "precision",
                    "real",
                    "smallint" ->
                after.is(".")
                        || ((before.kind() == Kind.OPERATOR
                                        || before.is(
                                                "with",
                                                "recursive",
                                                "from",
                                                "join",
                                                "select",
                                                "where",
                                                "and",
                                                "or",
                                                "by",
                                                "on",
                                                ",",
                                                "("))
                                && after.kind() != Kind.STRING
                                && !after.is("(", "precision"));
            default -> false;
        };
    }

    /** {@code WITHIN GROUP (...) FILTER (WHERE x)} is shown as {@code WITHIN GROUP (...) + (x)}. */
    private boolean isFilterAfterWithinGroup(int index) {
        if (!at(index).is("filter") || !at(index - 1).is(")") || !at(index + 2).is("where")) {
            return false;
        }
        int open = opener(index - 1);
        return at(open - 1).is("group") && at(open - 2).is("within");
    }

    /** The {@code a} of {@code WINDOW a AS (...), b AS (a ORDER BY x)}. */
    private boolean isBaseWindow(int index) {
        return at(index - 2).is("as")
                && at(index - 1).is("(")
                && at(index + 1).is("order", "rows", "range", "groups")
                && !at(index).is("select", "with", "values");
    }

    /** The start of the last three words of {@code timestamp(0) with time zone}. */
    private boolean isZoneAfterPrecision(int index) {
        return at(index - 1).is(")")
                && at(index).is("with", "without")
                && at(index + 1).is("time")
                && at(index + 2).is("zone");
    }

    /** Where the innermost bracket opens that is still open before this token; -1 if none is. */
    private int opener(int index) {
        int depth = 0;
        for (int i = index - 1; i >= 0; i--) {
            depth += at(i).is(")") ? 1 : at(i).is("(") ? -1 : 0;
            if (depth < 0) {
                return i;
            }
        }
        return -1;
    }

    private SqlToken at(int index) {
        return SqlToken.at(tokens, index);
    }
}
