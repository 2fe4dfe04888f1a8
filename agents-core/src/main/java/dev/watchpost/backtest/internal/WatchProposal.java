package dev.watchpost.backtest.internal;

import dev.watchpost.agent.WatchQuery;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.Slugs;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.util.List;
import java.util.regex.Pattern;

/** Turns the SQL in an entry of an agent's memory into a watch query. The database says which columns it returns. */
final class WatchProposal {
    static final List<String> USUAL_SUBJECTS = List.of("conversation_id", "ticket_id", "id", "subject");

    private static final Pattern COLUMN = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern NARROWS = Pattern.compile("(?i)\\{\\{\\s*subject\\s");

    /** Rows that are tagged already would fill a limit for ever, and hide the new ones behind them. */
    private static final Pattern CLOSING_LIMIT = Pattern.compile("(?i)\\sLIMIT\\s+\\d+$");

    private final Live live;
    private final WatchSource data;
    private final String path;
    private final String tag;
    private final String sql;

    WatchProposal(Live live, String agent, String path, String tag) {
        this.live = live;
        this.data = live.data().orElseThrow(() -> new InvalidInputException("data", "the runtime has none to watch"));
        this.path = path;
        this.tag = Slugs.checked("tag", tag.startsWith(agent + "/") ? tag.substring(agent.length() + 1) : tag);
        String content = live.memory(agent).stream()
                .filter(entry -> entry.path().equals(path))
                .findFirst()
                .orElseThrow(() -> new NotFoundException("memory entry", agent + ":" + path))
                .content();
        this.sql = CLOSING_LIMIT
                .matcher(NotedQueries.find(path, content, this.tag))
                .replaceFirst("")
                .strip();
    }

    /** The query, with the first of these columns that the SQL returns as its subject. */
    WatchQuery about(List<String> candidates) {
        try {
            execute(sql);
        } catch (WatchpostException e) {
            throw new InvalidInputException(path, "its query does not run: " + e.getMessage());
        }
        String column = candidates.stream()
                .filter(this::returns)
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(
                        path,
                        "its query returns no column named " + String.join(" or ", candidates)
                                + "; name the one that holds the subject"));
        boolean isSubject = column.equalsIgnoreCase("subject");
        boolean narrows = NARROWS.matcher(sql).find();
        boolean titled = returns("title");
        // In a help desk a column named subject, beside an id, is the subject line.
        boolean clashes = !isSubject && returns("subject");
        String columns = isSubject
                ? "q.*"
                : "q." + column + " AS subject, " + (!clashes ? "q.*" : titled ? "q.title" : "q.subject AS title");
        String watched =
                isSubject && narrows ? sql : select(columns) + (narrows ? "" : "\nWHERE {{subject q." + column + "}}");
        data.check(watched);
        String label = Character.toUpperCase(tag.charAt(0)) + tag.substring(1).replaceAll("[-_]", " ");
        return WatchQuery.of(tag, watched).withTitle(label + (titled || clashes ? ": {title}" : ": {subject}"));
    }

    private boolean returns(String column) {
        if (!COLUMN.matcher(column).matches()) {
            return false;
        }
        try {
            execute(select("q." + column) + " WHERE 1 = 0");
            return true;
        } catch (WatchpostException e) {
            return false;
        }
    }

    private String select(String columns) {
        return "SELECT " + columns + " FROM (\n" + sql + "\n) q";
    }

    private void execute(String query) {
        data.stream(WatchRequest.of(query, live.tenant(), live.now()), row -> false);
    }
}
