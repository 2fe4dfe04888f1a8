package dev.watchpost.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
    @ParameterizedTest
    @MethodSource("dev.watchpost.manual.Page#all")
    void everyRelativeLinkLeadsToAFileAndItsHeading(Page page) {
        assertThat(page.relativeLinks().map(URI::create))
                .as("links of %s", page)
                .allSatisfy(link -> {
                    Path target = target(page, link);
                    assertThat(target).exists();
                    if (link.getFragment() != null) {
                        assertThat(Page.read(target).anchors()).contains(link.getFragment());
                    }
                });
    }

    @Test
    void theReadmeLinksToEveryPage() throws IOException {
        Page readme = Page.read(Page.ROOT.resolve("README.md"));
        List<Path> linked = readme.relativeLinks()
                .map(link -> target(readme, URI.create(link)))
                .toList();

        assertThat(Page.all().stream().map(Page::file).filter(file -> !linked.contains(file)))
                .containsExactly(readme.file());
    }

    private static Path target(Page page, URI link) {
        return link.getPath().isEmpty()
                ? page.file()
                : page.file().resolveSibling(link.getPath()).normalize();
    }
}
