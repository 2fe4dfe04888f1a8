package dev.watchpost.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.time.SimulatedClock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.Level;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.SubstituteLogger;

class FaultLogTest {
    private final LinkedBlockingQueue<SubstituteLoggingEvent> lines = new LinkedBlockingQueue<>();
    private final SimulatedClock clock = SimulatedClock.at(Instant.EPOCH);
    private final FaultLog log =
            new FaultLog(new EventRecordingLogger(new SubstituteLogger("test", lines, false), lines), clock);

    private void failEachMinute(int minutes, boolean worksBetween) {
        for (int minute = 0; minute < minutes; minute++) {
            log.failed("the tag ledger", new IllegalStateException("secret"));
            if (worksBetween) {
                log.worked("the tag ledger");
            }
            clock.advance(Duration.ofMinutes(1));
        }
    }

    private List<Level> levels() {
        return lines.stream()
                .map(SubstituteLoggingEvent::getLevel)
                .filter(level -> level != Level.DEBUG)
                .toList();
    }

    @Test
    void aFaultThatLastsADayIsLoggedOnceAndThenItsEnd() {
        failEachMinute(24 * 60, false);
        log.worked("the tag ledger");
        log.worked("the tag ledger");

        assertThat(levels()).containsExactly(Level.WARN, Level.INFO);
        assertThat(lines.peek().getThrowable()).hasMessage(IllegalStateException.class.getName());
    }

    @Test
    void aFaultThatComesAndGoesIsLoggedOnceAnHour() {
        failEachMinute(90, true);

        assertThat(levels()).containsExactly(Level.WARN, Level.INFO, Level.WARN, Level.INFO);
    }

    @Test
    void onePartsFaultDoesNotHideAnothers() {
        failEachMinute(2, false);
        log.failed("the notifier", new IllegalStateException());

        assertThat(levels()).containsExactly(Level.WARN, Level.WARN);
    }
}
