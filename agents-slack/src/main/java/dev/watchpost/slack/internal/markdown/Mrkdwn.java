package dev.watchpost.slack.internal.markdown;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Turns Markdown into Slack's own markup, as the texts of section blocks. */
public final class Mrkdwn {
    public static final int MAX_SECTION = 3_000;

    private static final String FENCE = "```";
    private static final Pattern LINKABLE = Pattern.compile("(?i)(?:https?://|mailto:)\\S");

    /** A short row is filled up to its header's width, so a table can have far more cells than characters. */
    private static final int MAX_CELLS = 100_000;

    private static final Parser PARSER = parser().extensions(
                    List.of(TablesExtension.builder().maxCells(MAX_CELLS).build()))
            .build();
    private static final Parser WITHOUT_TABLES = parser().build();

    private final List<StringBuilder> sections = new ArrayList<>();
    private String gap = "";

    private Mrkdwn() {}

    public static List<String> sections(String markdown) {
        Mrkdwn out = new Mrkdwn();
        for (Node block : children(parse(LooseEmphasis.withFillers(markdown)))) {
            out.gap = "\n\n";
            out.block(block, "", "");
        }
        return out.sections.stream().map(StringBuilder::toString).toList();
    }

    static Node parse(String markdown) {
        try {
            return PARSER.parse(markdown);
        } catch (IllegalArgumentException tooManyCells) {
            return WITHOUT_TABLES.parse(markdown);
        }
    }

    /** HTML blocks are left out: a line that starts with a tag is text, and so is the Markdown after it. */
    private static Parser.Builder parser() {
        return Parser.builder()
                .extensions(List.of(StrikethroughExtension.create(), AutolinkExtension.create()))
                .enabledBlockTypes(new LinkedHashSet<>(List.of(
                        BlockQuote.class,
                        Heading.class,
                        FencedCodeBlock.class,
                        ThematicBreak.class,
                        ListBlock.class,
                        IndentedCodeBlock.class)))
                .includeSourceSpans(IncludeSourceSpans.BLOCKS)
                .maxOpenBlockParsers(20)
                .maxInlineNesting(20);
    }

    static List<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .toList();
    }

    /** Disarms mentions and links. Slack has no way to escape its other markup. */
    public static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** In angle brackets, anything but such an address could be a mention. */
    public static boolean isLinkable(String url) {
        return LINKABLE.matcher(url).lookingAt();
    }

    /** Writes a block whose first line starts with {@code first}, and whose other lines start with {@code rest}. */
    private void block(Node block, String first, String rest) {
        if (block instanceof Paragraph) {
            prose(Inlines.styled(block), first, rest);
        } else if (block instanceof Heading) {
            prose(Inlines.bold(block), first, rest);
        } else if (block instanceof ThematicBreak) {
            prose("──────────", first, rest);
        } else if (block instanceof FencedCodeBlock code) {
            code(code.getLiteral());
        } else if (block instanceof IndentedCodeBlock code) {
            code(code.getLiteral());
        } else if (block instanceof TableBlock table) {
            Tables.rows(table).forEach(row -> prose(row, rest, rest));
        } else if (block instanceof ListBlock list) {
            list(list, first, rest);
        } else if (block instanceof BlockQuote) {
            // Slack knows one level of quotation, and only at the start of a line.
            String mark = rest.startsWith(">") ? "" : "> ";
            blocks(block, mark + first, mark + rest);
        }
    }

    private void blocks(Node parent, String first, String rest) {
        for (Node child : children(parent)) {
            block(child, child.getPrevious() == null ? first : rest, rest);
        }
    }

    private void list(ListBlock list, String first, String rest) {
        int number = list instanceof OrderedList ordered ? requireNonNullElse(ordered.getMarkerStartNumber(), 1) : 0;
        for (Node item : children(list)) {
            String marker = list instanceof OrderedList ? number++ + ". " : "• ";
            blocks(item, (item.getPrevious() == null ? first : rest) + marker, rest + "    ");
        }
    }

    private void prose(String text, String first, String rest) {
        Cutter.MRKDWN
                .pieces(first + text.replace("\n", "\n" + rest), MAX_SECTION)
                .forEach(this::append);
    }

    private void code(String literal) {
        // A zero-width space keeps the code's own backticks from ending the block.
        String text = escape(LooseEmphasis.withoutFillers(literal)).replace("``", "`\u200B`\u200B");
        for (String piece : Cutter.MRKDWN.pieces(text, MAX_SECTION - 2 * (FENCE.length() + 1))) {
            append(FENCE + "\n" + piece + "\n" + FENCE);
        }
    }

    private void append(String piece) {
        int last = sections.size() - 1;
        if (last >= 0 && sections.get(last).length() + gap.length() + piece.length() <= MAX_SECTION) {
            sections.get(last).append(gap).append(piece);
        } else {
            sections.add(new StringBuilder(piece));
        }
        gap = "\n";
    }
}
