package dev.watchpost.manual;

import dev.watchpost.testsupport.SharedData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A Markdown page of the manual. */
record Page(Path file, Node document) {
    static final Path ROOT = SharedData.projectRoot().toAbsolutePath().normalize();

    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .build();

    /** A fenced block. Its kind is all that follows the fence, such as {@code yaml workflow}. */
    record Block(Page page, int line, String kind, String text) {
        @Override
        public String toString() {
            return page + ":" + line;
        }
    }

    static List<Page> all() throws IOException {
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "CONTRIBUTING.md", "samples/spring-boot/README.md")
                                    .map(ROOT::resolve),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .map(Page::read)
                    .toList();
        }
    }

    static Page read(Path file) {
        try {
            return new Page(file, PARSER.parse(Files.readString(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Stream<Block> blocks() {
        return within(document, FencedCodeBlock.class)
                .map(code -> new Block(
                        this, code.getSourceSpans().get(0).getLineIndex() + 1, code.getInfo(), code.getLiteral()));
    }

    Stream<String> relativeLinks() {
        return Stream.concat(
                        within(document, Link.class).map(Link::getDestination),
                        within(document, Image.class).map(Image::getDestination))
                .filter(link -> !link.contains(":"));
    }

    /** The anchors that GitHub gives the headings. */
    List<String> anchors() {
        return within(document, Heading.class)
                .map(heading -> words(heading)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    @Override
    public String toString() {
        return ROOT.relativize(file).toString();
    }

    private static String words(Heading heading) {
        StringBuilder words = new StringBuilder();
        within(heading, Node.class).forEach(node -> {
            if (node instanceof Text text) {
                words.append(text.getLiteral());
            } else if (node instanceof Code code) {
                words.append(code.getLiteral());
            }
        });
        return words.toString();
    }

    private static <T> Stream<T> within(Node node, Class<T> type) {
        List<T> found = new ArrayList<>();
        for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
            if (type.isInstance(child)) {
                found.add(type.cast(child));
            }
            within(child, type).forEach(found::add);
        }
        return found.stream();
    }
}
