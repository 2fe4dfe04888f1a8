package dev.watchpost.demo.desk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.demo.log.Mapping;
import dev.watchpost.demo.log.TicketEvent;
import dev.watchpost.demo.log.TicketLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HelpDeskTest {
    @Test
    void aBlankStatusLeavesTheTicketAsItWas(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("log.csv"), """
                ticket,time,assignee,status
                1,2026-03-02T09:00,ann,
                1,2026-03-02T10:00,ann,closed
                1,2026-03-02T11:00,ann,
                1,2026-03-02T12:00,ann,open
                1,2026-03-02T13:00,ann,
                """);
        try (var log = TicketLog.read(file, Mapping.defaults());
                var desk = HelpDesk.create(ZoneOffset.UTC);
                Stream<TicketEvent> events = log.events(log.end().orElseThrow())) {
            List<String> told = events.map(event -> desk.apply(event).payload().get("ticket"))
                    .map(ticket -> ticket.get("status").asText() + " " + ticket.get("is_open"))
                    .toList();

            assertThat(told).containsExactly("null true", "closed false", "closed false", "open true", "open true");
        }
    }
}
