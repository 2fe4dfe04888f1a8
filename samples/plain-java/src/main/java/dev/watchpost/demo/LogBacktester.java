package dev.watchpost.demo;

import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.backtest.BacktestReport;
import dev.watchpost.backtest.PastData;
import dev.watchpost.backtest.Timeline;
import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.demo.log.TicketEvent;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.web.console.BacktestRequest;
import dev.watchpost.web.console.Backtester;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gives the console's backtests the log's past: a help desk of their own, into which the log is played again.
 *
 * @param end where the log is cut off
 * @param shift how far its times have been moved
 */
record LogBacktester(TicketLog log, Instant end, Duration shift, ZoneId zone) implements Backtester {
    private record DeskAsItWas(HelpDesk desk) implements PastData {
        @Override
        public WatchSource source() {
            return desk.data();
        }

        @Override
        public Optional<SubjectLookup> subjects() {
            return Optional.of(desk.subjects());
        }
    }

    @Override
    public BacktestReport run(BacktestRequest request) {
        Instant from = request.from();
        try (HelpDesk desk = HelpDesk.create(zone)) {
            try (Stream<TicketEvent> all = events()) {
                desk.load(all.takeWhile(event -> event.time().isBefore(from)), () -> {});
            }
            return request.tenant()
                    .backtests()
                    .run(request.backtest()
                            .data(new DeskAsItWas(desk))
                            .replay(timeline -> play(desk, from, timeline))
                            .build());
        }
    }

    private void play(HelpDesk desk, Instant from, Timeline timeline) {
        try (Stream<TicketEvent> all = events()) {
            all.dropWhile(event -> event.time().isBefore(from)).forEachOrdered(event -> {
                timeline.advanceTo(event.time());
                timeline.publish(desk.apply(event));
            });
        }
    }

    private Stream<TicketEvent> events() {
        return log.events(end).map(event -> LiveDesk.moved(event, event.time().plus(shift), shift));
    }
}
