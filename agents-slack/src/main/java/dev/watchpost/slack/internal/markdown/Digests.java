package dev.watchpost.slack.internal.markdown;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;

/**
 * Splits Markdown into parts that are each Markdown by themselves, and fit a message once converted. It splits between
 * blocks, else between list items or lines, else between words. A table repeats its header, and code its fence.
 */
public final class Digests {
    private record Piece(String markdown, int size, boolean heading) {}

    private static final String GAP = "\n\n";

    /** Pieces leave room for a heading, so that one need not end a part. */
    private static final int HEADING_ROOM = 500;

    /** A longer text is first cut between lines, since its parse tree can be 200 times its size. */
    private static final int MAX_PARSED = 200_000;

    private final List<String> lines;
    private final List<Node> blocks;
    private final int max;
    private final List<Piece> pieces = new ArrayList<>();

    /** The targets of reference-style links, which every part needs and none shows. */
    private final String definitions;

    private Digests(String markdown, int max) {
        this.lines = markdown.lines().toList();
        this.blocks = Mrkdwn.children(Mrkdwn.parse(markdown));
        this.max = max;
        this.definitions = blocks.stream()
                .filter(LinkReferenceDefinition.class::isInstance)
                .map(definition -> String.join("\n", linesOf(definition)) + GAP)
                .collect(Collectors.joining());
    }

    public static List<String> split(String markdown, int max) {
        List<String> stretches =
                markdown.length() <= MAX_PARSED ? List.of(markdown) : Cutter.PLAIN.pieces(markdown, MAX_PARSED);
        return stretches.stream()
                .flatMap(stretch -> splitStretch(ReferenceLinks.bounded(stretch, max), max).stream())
                .toList();
    }

    private static List<String> splitStretch(String markdown, int max) {
        return size(markdown) <= max ? List.of(markdown) : new Digests(markdown, max).parts();
    }

    private List<String> parts() {
        blocks.stream()
                .filter(block -> !(block instanceof LinkReferenceDefinition))
                .forEach(this::divide);
        List<String> parts = new ArrayList<>();
        for (int start = 0; start < pieces.size(); ) {
            int end = start + 1;
            int size = pieces.get(start).size();
            while (end < pieces.size() && size + GAP.length() + pieces.get(end).size() <= max) {
                size += GAP.length() + pieces.get(end++).size();
            }
            if (end < pieces.size() && end - start > 1 && pieces.get(end - 1).heading()) {
                end--;
            }
            // Neighbours can read differently side by side, as when indented code joins the list above it.
            while (end - start > 1 && size(join(start, end)) > max) {
                end--;
            }
            parts.add(join(start, end));
            start = end;
        }
        return parts;
    }

    private String join(int start, int end) {
        return pieces.subList(start, end).stream()
                .map(Piece::markdown)
                .collect(Collectors.joining(GAP, definitions, ""));
    }

    private void divide(Node block) {
        List<String> own = linesOf(block);
        if (block instanceof ListBlock) {
            add(
                    "",
                    Mrkdwn.children(block).stream()
                            .map(item -> String.join("\n", linesOf(item)))
                            .toList(),
                    "",
                    false);
        } else if (block instanceof TableBlock && own.size() > 2 && own.get(0).length() < HEADING_ROOM) {
            add(own.get(0) + "\n" + own.get(1) + "\n", own.subList(2, own.size()), "", false);
        } else if (block instanceof FencedCodeBlock code) {
            String fence =
                    requireNonNull(code.getFenceCharacter()).repeat(requireNonNull(code.getOpeningFenceLength()));
            add(fence + "\n", code.getLiteral().lines().toList(), "\n" + fence, false);
        } else {
            add("", own, "", block instanceof Heading);
        }
    }

    /** Adds the rows between a head and a tail, halving them until each half fits. */
    private void add(String head, List<String> rows, String tail, boolean heading) {
        String body = String.join("\n", rows);
        int size = size(definitions + head + body + tail);
        if (size == 0) {
            // A part of nothing but an empty code block could not be posted.
            return;
        }
        if (size <= max - HEADING_ROOM || body.length() < 4) {
            pieces.add(new Piece(head + body + tail, size, heading));
        } else if (rows.size() > 1) {
            add(head, rows.subList(0, rows.size() / 2), tail, heading);
            add(head, rows.subList(rows.size() / 2, rows.size()), tail, heading);
        } else {
            for (String half : Cutter.PLAIN.pieces(body, body.length() * 2 / 3)) {
                add(head, half.lines().toList(), tail, heading);
            }
        }
    }

    private List<String> linesOf(Node block) {
        var spans = block.getSourceSpans();
        return spans.isEmpty()
                ? List.of()
                : lines.subList(
                        spans.get(0).getLineIndex(), spans.get(spans.size() - 1).getLineIndex() + 1);
    }

    private static int size(String markdown) {
        return Mrkdwn.sections(markdown).stream()
                .mapToInt(section -> section.length() + GAP.length())
                .sum();
    }
}
