package dev.watchpost.tools.internal.sql;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.sf.jsqlparser.parser.Node;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.TableFunction;

/**
 * Lets through one SELECT that reads only the allowed views. It walks the parse tree rather than visiting the statement
 * model, since the tree has a node for a table in whatever clause it stands. Thread-safe.
 */
public final class SqlGuard {
    private static final int CACHED_QUERIES = 256;
    private static final Set<String> SQLITE_TABLE_FUNCTIONS =
            Set.of("json_each", "json_tree", "jsonb_each", "jsonb_tree", "generate_series");

    private final Dialect dialect;
    private final List<AllowedView> views;
    private final Map<String, CheckedQuery> recent = new LinkedHashMap<>(16, 0.75f, true);

    public SqlGuard(Dialect dialect, List<AllowedView> views) {
        this.dialect = dialect;
        this.views = views;
    }

    static InvalidInputException refusal(String problem) {
        return new InvalidInputException("", "The query " + problem + ".");
    }

    static InvalidInputException notASelect() {
        return refusal("must be one SELECT, which may start with WITH; the data is read-only");
    }

    public CheckedQuery check(String sql) {
        synchronized (recent) {
            CheckedQuery known = recent.get(sql);
            if (known != null) {
                return known;
            }
        }
        List<SqlToken> tokens = SqlLexer.tokens(sql, dialect);
        checkKeywords(tokens);
        ParseTree tree = new ParseTree(tokens, dialect);
        checkSources(tree, tree.parse(), Set.of());
        CheckedQuery query = new CheckedQuery(tokens, dialect);
        synchronized (recent) {
            recent.put(sql, query);
            if (recent.size() > CACHED_QUERIES) {
                recent.remove(recent.keySet().iterator().next());
            }
        }
        return query;
    }

    private void checkKeywords(List<SqlToken> tokens) {
        if (!SqlToken.at(tokens, 0).is("select", "with", "values", "(")) {
            throw notASelect();
        }
        for (int i = 0; i < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            SqlToken next = SqlToken.at(tokens, i + 1);
            if (token.is(";", "into")) {
                throw notASelect();
            }
            if ((token.is("for") && next.is("update", "share", "no", "key"))
                    || (dialect.isMySql() && token.is("lock"))) {
                throw refusal("may not lock rows");
            }
            // Two ways to read a table with no FROM.
            if (token.is("table") || (dialect == Dialect.SQLITE && token.is("in") && !next.is("("))) {
                throw refusal("must read a view with SELECT ... FROM, not with " + token.text() + " and its name");
            }
        }
    }

    /** Checks all that is read below a node, where {@code outer} has the names of the WITH queries in scope. */
    private void checkSources(ParseTree tree, Node node, Set<String> outer) {
        if (isA(node, "TableName") && !tree.tokenAfter(node).is(".")) {
            checkTable(tree.tokensOf(node), outer);
        } else if (dialect == Dialect.SQLITE && isA(node, "FromItem") && node.jjtGetValue() instanceof TableFunction) {
            List<SqlToken> call = tree.tokensOf(node);
            if (!SQLITE_TABLE_FUNCTIONS.contains(call.get(0).name())
                    || !SqlToken.at(call, 1).is("(")) {
                throw notAllowed(call.subList(0, 1));
            }
        }
        List<Node> withItems =
                children(node).stream().filter(child -> isA(child, "WithItem")).toList();
        Set<String> scope = withItems.isEmpty() ? outer : new HashSet<>(outer);
        // Without RECURSIVE, PostgreSQL takes a WITH query's own name, or a later one's, for the table of that name.
        if (!withItems.isEmpty()
                && (dialect == Dialect.SQLITE
                        || tree.tokensOf(withItems.get(0)).get(0).is("recursive"))) {
            withItems.forEach(item -> scope.add(declaredName(tree, item)));
        }
        for (Node child : children(node)) {
            String declared = isA(child, "WithItem") ? declaredName(tree, child) : null;
            checkSources(tree, child, scope);
            if (declared != null) {
                scope.add(declared);
            }
        }
    }

    private String declaredName(ParseTree tree, Node withItem) {
        boolean selects = children(withItem).stream()
                .anyMatch(child -> child.jjtGetValue() instanceof ParenthesedSelect && isA(child, "ParenthesedSelect"));
        if (!selects) {
            throw notASelect();
        }
        List<SqlToken> tokens = tree.tokensOf(withItem);
        SqlToken name = tokens.get(tokens.get(0).is("recursive") ? 1 : 0);
        if (isView(List.of(name.tableName(dialect)))) {
            throw refusal("gives a WITH query the name of the view " + name.text() + ". Choose another name");
        }
        return name.tableName(dialect);
    }

    private void checkTable(List<SqlToken> reference, Set<String> withQueries) {
        List<String> parts = AllowedView.partsOf(reference, dialect);
        if (!isView(parts) && !(parts.size() == 1 && withQueries.contains(parts.get(0)))) {
            throw notAllowed(reference);
        }
    }

    private boolean isView(List<String> parts) {
        return views.stream().anyMatch(view -> view.parts().equals(parts));
    }

    private InvalidInputException notAllowed(List<SqlToken> reference) {
        return refusal(
                "reads " + Text.cut(reference.stream().map(SqlToken::text).collect(Collectors.joining()), 100)
                        + respelling(reference) + ", which is not one of the allowed views: "
                        + views.stream().map(AllowedView::spelling).collect(Collectors.joining(", ")));
    }

    /** A name in another schema may be another table, as under a tenant's own search path, so it is not let through. */
    private String respelling(List<SqlToken> reference) {
        String name = reference.get(reference.size() - 1).name();
        return views.stream()
                .filter(view -> view.parts().get(view.parts().size() - 1).equalsIgnoreCase(name))
                .findFirst()
                .map(view -> " (to read " + view.spelling() + ", write just that, "
                        + (view.parts().size() == 1 ? "without a" : "with its") + " schema)")
                .orElse("");
    }

    private static boolean isA(Node node, String production) {
        return node.toString().equals(production);
    }

    private static List<Node> children(Node node) {
        return IntStream.range(0, node.jjtGetNumChildren())
                .mapToObj(node::jjtGetChild)
                .toList();
    }
}
