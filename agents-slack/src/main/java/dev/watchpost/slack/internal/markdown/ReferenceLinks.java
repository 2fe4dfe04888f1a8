package dev.watchpost.slack.internal.markdown;

import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;

/**
 * Keeps links like {@code [label]} from swelling a digest. A definition is written out at each use, and is read again
 * with each block and each part, so a short text can stand for gigabytes.
 */
final class ReferenceLinks extends AbstractVisitor {
    private static final long MAX_CHARS = 8_000_000;

    private long targets;
    private long definitions;

    private ReferenceLinks() {}

    /** The Markdown as it is or, if its references come to too much, with their definitions turned into text. */
    static String bounded(String markdown, int partSize) {
        if (!markdown.contains("]:")) {
            return markdown;
        }
        Node document = Mrkdwn.parse(markdown);
        ReferenceLinks links = new ReferenceLinks();
        document.accept(links);
        long readings = Mrkdwn.children(document).size() + (markdown.length() + links.targets) / partSize;
        return links.targets + links.definitions * readings <= MAX_CHARS ? markdown : markdown.replace("]:", "] :");
    }

    @Override
    public void visit(Link link) {
        targets += link.getDestination().length();
        visitChildren(link);
    }

    @Override
    public void visit(Image image) {
        targets += image.getDestination().length();
        visitChildren(image);
    }

    @Override
    public void visit(LinkReferenceDefinition definition) {
        definitions += definition.getSourceSpans().stream()
                .mapToInt(SourceSpan::getLength)
                .sum();
    }
}
