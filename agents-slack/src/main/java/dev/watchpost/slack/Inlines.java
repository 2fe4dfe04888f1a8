package dev.watchpost.slack;

import java.util.stream.Collectors;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.node.Code;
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
        for (Node child : Mrkdwn.children(parent)) {
            text.append(inline(child, open));
        }
        return text.toString();
    }

    private static String inline(Node node, String open) {
        if (node instanceof Text text) {
            return Mrkdwn.escape(text.getLiteral());
        } else if (node instanceof HtmlInline html) {
            return Mrkdwn.escape(html.getLiteral());
        } else if (node instanceof Code code) {
            String text = Mrkdwn.escape(code.getLiteral());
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
            return link(link, link.getDestination(), open);
        } else if (node instanceof Image image) {
            return link(image, image.getDestination(), open);
        }
        return children(node, open);
    }

    /** Slack's marks end with the line. */
    private static String marked(Node node, String mark, String open) {
        if (open.contains(mark)) {
            return children(node, open);
        }
        return children(node, open + mark)
                .lines()
                .map(line -> line.isBlank() ? line : mark + line.strip() + mark)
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
