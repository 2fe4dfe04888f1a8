package dev.watchpost.tools.internal.sql;

import dev.watchpost.error.InvalidInputException;
import java.util.List;

/**
 * A view or table that queries may read.
 *
 * @param spelling as the host wrote it, and a query must
 * @param parts its schema, if one is given, and its name, each as the database resolves it
 */
public record AllowedView(String spelling, List<String> parts) {
    public static AllowedView parse(String spelling, Dialect dialect) {
        List<String> parts;
        try {
            parts = partsOf(SqlLexer.tokens(spelling, dialect), dialect);
        } catch (InvalidInputException e) {
            parts = List.of();
        }
        if (parts.isEmpty()) {
            throw new InvalidInputException(
                    "view", "'" + spelling + "' is not a name such as tickets or support.tickets");
        }
        return new AllowedView(spelling.strip(), parts);
    }

    /** The parts of {@code name} or {@code schema.name}; none if the tokens are anything else. */
    static List<String> partsOf(List<SqlToken> tokens, Dialect dialect) {
        List<String> parts = tokens.stream()
                .filter(SqlToken::isIdentifier)
                .map(token -> token.tableName(dialect))
                .toList();
        boolean plain = tokens.size() == 1 && parts.size() == 1;
        boolean qualified =
                tokens.size() == 3 && parts.size() == 2 && tokens.get(1).is(".");
        return plain || qualified ? parts : List.of();
    }
}
