package dev.watchpost.slack.internal.markdown;

import java.util.List;
import java.util.stream.Collectors;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableCell;
import org.commonmark.node.Node;

/** Slack's markup has no tables. A line for each row keeps links alive and reads on a phone, as a code block would not. */
final class Tables {
    private Tables() {}

    static List<String> rows(TableBlock table) {
        return Mrkdwn.children(table).stream()
                .flatMap(headOrBody -> Mrkdwn.children(headOrBody).stream())
                .map(row -> Mrkdwn.children(row).stream().map(Tables::cell).collect(Collectors.joining("  |  ")))
                .toList();
    }

    private static String cell(Node cell) {
        return ((TableCell) cell).isHeader() ? Inlines.bold(cell) : Inlines.styled(cell);
    }
}
