package dev.watchpost.tools.internal.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.watchpost.internal.Text;
import dev.watchpost.tools.internal.sql.SqlToken.Kind;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import net.sf.jsqlparser.JSQLParserException;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.Node;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.statement.select.Select;

/**
 * A query's structure, as JSqlParser sees it. The parser reads a copy in which literals, quoted names and the operators
 * of one dialect have plain stand-ins: they do not bear on what a query reads, and it does not know them all.
 */
final class ParseTree {
    private static final Set<String> PLAIN_OPERATORS = Set.of("*", "=", "<", ">", "<=", ">=", "<>", "!=");

    /** Keywords of other databases, which the parser will not take as names. */
    private static final Set<String> FOREIGN_KEYWORDS = Set.of("""
            absent approximate connect_by_root csv distinctrow div errors excludes extend fbv file final force global
            ignore import includes match_all match_any match_phrase match_phrase_prefix match_regexp member minus
            nocycle output pivot preferring prewhere prior qualify regexp_like returns rlike sample script semi settings
            sql_cache sql_calc_found_rows sql_no_cache statement top unknown unpivot use verify xor""".split("\\s+", -1));

    private final List<SqlToken> tokens;
    private final Dialect dialect;
    private final NavigableMap<Integer, Integer> indexByColumn = new TreeMap<>();

    ParseTree(List<SqlToken> tokens, Dialect dialect) {
        this.tokens = tokens;
        this.dialect = dialect;
    }

    /** The parse tree, if the tokens are one SELECT. */
    Node parse() {
        StringBuilder copy = new StringBuilder();
        for (int i = 0; i < tokens.size(); i++) {
            indexByColumn.put(copy.length() + 1, i);
            copy.append(standIn(i)).append(' ');
        }
        CCJSqlParser parser = CCJSqlParserUtil.newParser(copy.toString());
        // The parser backtracks, so it runs on a thread that it can give up on.
        ExecutorService thread = Executors.newSingleThreadExecutor(ParseTree::daemon);
        try {
            if (!(CCJSqlParserUtil.parseStatement(parser, thread) instanceof Select)
                    || parser.getNextToken().kind != CCJSqlParserConstants.EOF) {
                throw SqlGuard.notASelect();
            }
            return parser.getASTRoot();
        } catch (JSQLParserException e) {
            throw SqlGuard.refusal(explain(e));
        } finally {
            thread.shutdownNow();
        }
    }

    /** The query's own tokens that a node covers. */
    List<SqlToken> tokensOf(Node node) {
        return tokens.subList(indexOf(node.jjtGetFirstToken()), indexOf(node.jjtGetLastToken()) + 1);
    }

    SqlToken tokenAfter(Node node) {
        return at(indexOf(node.jjtGetLastToken()) + 1);
    }

    private String standIn(int index) {
        SqlToken token = at(index);
        return switch (token.kind()) {
            case WORD ->
                new UnknownSyntax(tokens)
                        .standIn(index)
                        .orElseGet(() -> dialect == Dialect.SQLITE
                                ? sqliteWord(index)
                                : dialect.isMySql() ? mySqlWord(index) : word(index));
            case NAME -> "\"n\"";
            case STRING -> "'s'";
            case NUMBER, NOW, TENANT, SUBJECT, BUSINESS_DAYS_AGO, TIME_AGO -> "1";
            case OPERATOR -> PLAIN_OPERATORS.contains(token.text()) ? token.text() : "+";
            case PUNCTUATION -> token.text();
            case SUBJECT_START, EPOCH_START -> "(";
            case SUBJECT_END, EPOCH_END -> ")";
        };
    }

    private String sqliteWord(int index) {
        SqlToken token = at(index);
        SqlToken next = at(index + 1);
        if (token.is("is") && !isTruthTest(next.is("not") ? index + 2 : index + 1)) {
            return "=";
        }
        if (token.is("not") && at(index - 1).is("is") && !isTruthTest(index + 1)) {
            return "";
        }
        if (token.is("not") && next.is("null") && !at(index - 1).is("is")) {
            return "IS NOT";
        }
        if ((token.is("glob") && !next.is("(")) || (token.is("match") && next.kind() == Kind.STRING)) {
            return "LIKE";
        }
        return word(index);
    }

    private String mySqlWord(int index) {
        SqlToken token = at(index);
        if (token.is("div", "xor") || (token.is("mod") && !at(index + 1).is("("))) {
            return "+";
        }
        return token.is("rlike") ? "LIKE" : word(index);
    }

    private String word(int index) {
        SqlToken token = at(index);
        boolean baseWindow = at(index - 2).is("over")
                && at(index - 1).is("(")
                && !token.is("partition", "order", "rows", "range", "groups");
        if (baseWindow) {
            return "";
        }
        if (token.is("unknown")
                && at(at(index - 1).is("not") ? index - 2 : index - 1).is("is")) {
            return "NULL";
        }
        boolean plain = token.text().chars().allMatch(c -> c < 128 && c != '$');
        return plain && !FOREIGN_KEYWORDS.contains(token.name()) ? token.text() : "\"n\"";
    }

    private boolean isTruthTest(int index) {
        return at(index).is("null", "true", "false", "distinct");
    }

    private String explain(JSQLParserException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ParseException syntax && syntax.currentToken != null) {
                int index = indexOf(requireNonNullElse(syntax.currentToken.next, syntax.currentToken));
                String excerpt = tokens.subList(Math.max(0, index - 2), Math.min(tokens.size(), index + 4)).stream()
                        .map(SqlToken::text)
                        .collect(Collectors.joining(" "));
                return "has a syntax error, or syntax that the guard cannot check, near: " + Text.cut(excerpt, 200)
                        + ". If a name there is also a keyword, put it in double quotes; else put each comparison in brackets, or use more common syntax";
            }
        }
        return "is too intricate to check. Write it more plainly";
    }

    private int indexOf(Token token) {
        return requireNonNull(indexByColumn.floorEntry(Math.max(1, token.beginColumn)))
                .getValue();
    }

    private SqlToken at(int index) {
        return SqlToken.at(tokens, index);
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "watchpost-sql-parser");
        thread.setDaemon(true);
        return thread;
    }
}
