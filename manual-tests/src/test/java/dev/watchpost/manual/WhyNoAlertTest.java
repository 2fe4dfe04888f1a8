package dev.watchpost.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.run.RunReason;
import dev.watchpost.trail.TrailEntry;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WhyNoAlertTest {
    private static final Path PAGE = Page.ROOT.resolve("docs/how-to/why-no-alert.md");

    @Test
    void namesEveryReasonForWhichARunEnds() {
        assertThat(PAGE)
                .content()
                .contains(Stream.of(RunReason.values())
                        .map(reason -> "`" + reason + "`")
                        .toList());
    }

    @Test
    void namesEveryOutcomeOnTheTrail() {
        assertThat(PAGE)
                .content()
                .contains(Stream.of(TrailEntry.Outcome.values())
                        .map(outcome -> "`" + outcome.name().toLowerCase(Locale.ROOT) + "`")
                        .toList());
    }
}
