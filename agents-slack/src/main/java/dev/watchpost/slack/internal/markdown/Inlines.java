package dev.watchpost.slack.internal.markdown;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.node.Code;
import org.commonmark.node.Delimited;
import org.commonmark.node.Emphasis;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;

/** Writes the content of a paragraph, heading or cell in Slack's markup. */
final class Inlines {
    private static final int MAX_URL = 2_000;
    private static final int MAX_LABEL = 500;

    /** Within a link's label, where Slack shows no markup. */
    private static final String NO_MARKS = "*_~`<";

    /** Slack reads a mark only at the edge of a word. A zero-width space makes one. */
    private static final char WORD_BREAK = '\u200B';

    /** Markdown's only way to break a line in a table's cell. */
    private static final Pattern LINE_BREAK_TAG = Pattern.compile("(?i)<br\\s*/?>");

    private Inlines() {}

    static String styled(Node parent) {
        return children(parent, "");
    }

    static String bold(Node parent) {
        return marked(parent, "*", "");
    }

    /** The children of a node that stands inside the marks in {@code open}, which Slack cannot nest. */
    private static String children(Node parent, String open) {
        StringBuilder text = new StringBuilder();
        boolean afterMark = false;
        for (Node child : Mrkdwn.children(parent)) {
            String piece = inline(child, open);
            if (piece.isEmpty()) {
                continue;
            }
            boolean styled = child instanceof Delimited || child instanceof Code;
            boolean opensMark = styled && isMark(piece.charAt(0));
            if ((afterMark && (opensMark || isInWord(piece.charAt(0))))
                    || (opensMark && !text.isEmpty() && isInWord(text.charAt(text.length() - 1)))) {
                text.append(WORD_BREAK);
            }
            text.append(piece);
            afterMark = styled && isMark(piece.charAt(piece.length() - 1));
        }
        return text.toString();
    }

    private static boolean isMark(char c) {
        return "*_~`".indexOf(c) >= 0;
    }

    private static boolean isInWord(char c) {
        return c < 128 ? Character.isLetterOrDigit(c) : c != WORD_BREAK;
    }

    private static String literal(String text) {
        return Mrkdwn.escape(LooseEmphasis.withoutFillers(text));
    }

    private static String inline(Node node, String open) {
        if (node instanceof Text text) {
            return literal(text.getLiteral());
        } else if (node instanceof HtmlInline html) {
            return LINE_BREAK_TAG.matcher(html.getLiteral()).matches() ? "\n" : literal(html.getLiteral());
        } else if (node instanceof Code code) {
            String text = literal(code.getLiteral());
            return open.contains("`") || text.contains("`") ? text : "`" + text + "`";
        } else if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
            return "\n";
        } else if (node instanceof StrongEmphasis) {
            return marked(node, "*", open);
        } else if (node instanceof Emphasis) {
            return marked(node, "_", open);
        } else if (node instanceof Strikethrough) {
            return marked(node, "~", open);
        } else if (node instanceof Link link) {
            return link(link, LooseEmphasis.withoutFillers(link.getDestination()), open);
        } else if (node instanceof Image image) {
            return link(image, LooseEmphasis.withoutFillers(image.getDestination()), open);
        }
        return children(node, open);
    }

    /** Slack's marks end with the line, and take no space on their inner side. */
    private static String marked(Node node, String mark, String open) {
        if (open.contains(mark)) {
            return children(node, open);
        }
        return children(node, open + mark)
                .lines()
                .map(line -> line.isBlank() ? line : line.replace(line.strip(), mark + line.strip() + mark))
                .collect(Collectors.joining("\n"));
    }

    private static String link(Node node, String destination, String open) {
        String label = children(node, NO_MARKS).replace('\n', ' ').strip();
        if (open.contains("<")) {
            return label;
        }
        String url = destination
                .replace("<", "%3C")
                .replace(">", "%3E")
                .replace("|", "%7C")
                .replaceAll("\\s", "%20");
        boolean bare = label.isEmpty() || label.equals(Mrkdwn.escape(destination));
        if (!Mrkdwn.isLinkable(url) || url.length() > MAX_URL) {
            return bare ? Mrkdwn.escape(destination) : label + " (" + Mrkdwn.escape(destination) + ")";
        }
        return "<" + url + (bare ? "" : "|" + Cutter.MRKDWN.cut(label, MAX_LABEL)) + ">";
    }
}
