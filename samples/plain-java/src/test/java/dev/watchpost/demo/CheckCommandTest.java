package dev.watchpost.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
    @TempDir
    Path folder;

    @Test
    void everyBundledAgentIsValid() {
        Invocation check = Invocation.of("check", "--json");

        assertThat(check.status()).as(check.err()).isZero();
        assertThat(check.lines("agent")).hasSize(11);
    }

    @Test
    void printsTheNextFiveTimesAcrossAClockChange() {
        Invocation check = Invocation.of("check", "--agent", "stale-ticket-auditor", "--at", "2026-03-05T09:00");

        assertThat(check.out())
                .containsSubsequence(
                        "2026-03-06T14:00:00Z",
                        "2026-03-09T13:00:00Z",
                        "2026-03-10T13:00:00Z",
                        "2026-03-11T13:00:00Z",
                        "2026-03-12T13:00:00Z")
                .doesNotContain("03-05", "03-13");
    }

    @Test
    void aMistakeInAFileIsOneMessageAndStatusTwo() throws IOException {
        Files.writeString(folder.resolve("late.md"), "---\nname: Late\ntrigers: []\n---\nLook.\n");

        Invocation check = Invocation.of("check", "--agents", folder);

        assertThat(check.status()).isEqualTo(2);
        assertThat(check.err()).contains("late.md:3", "triggers").hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({"--agent, nobody", "--at, tomorrow", "--max-alerts, 0", "--max-alerts, many", "--colour, red"})
    void aMistakeInAnOptionIsOneMessageAndStatusTwo(String option, String value) {
        Invocation check = Invocation.of("check", option, value);

        assertThat(check.status()).isEqualTo(2);
        assertThat(check.err()).contains(option).hasLineCount(1);
        assertThat(check.out()).isEmpty();
    }
}
