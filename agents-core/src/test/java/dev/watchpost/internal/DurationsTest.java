package dev.watchpost.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.error.InvalidInputException;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "60s, PT1M, 1m",
        "5 min, PT5M, 5m",
        "24H, PT24H, 1d",
        "PT5M, PT5M, 5m",
        "1h 30m, PT90M, 90m",
        "1.5 Days, PT36H, 36h",
        "90 seconds, PT90S, 90s",
        "250ms, PT0.25S, 250ms",
        "2w, P14D, 14d",
        "0, PT0S, 0s",
        "PT0.000001S, PT0.000001S, PT0.000001S"
    })
    void readsAndWrites(String typed, Duration duration, String written) {
        assertThat(Durations.parse(typed)).isEqualTo(duration);
        assertThat(Durations.format(duration)).isEqualTo(written);
        assertThat(Durations.parse(written)).isEqualTo(duration);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            60                          | has no unit
            1 month                     | is not a length of time
            1,5h                        | is not a length of time
            1h30                        | is not a length of time
            05:00                       | is not a length of time
            -5m                         | is not a length of time
            P1M                         | is not a length of time
            PT-5M                       | must not be negative
            99999999999999999999999999d | must be at most 3650 days
            """)
    void refuses(String typed, String message) {
        assertThatThrownBy(() -> Durations.parse(typed))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }
}
