package dev.watchpost.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.demo.desk.HelpDesk;
import dev.watchpost.demo.log.Mapping;
import dev.watchpost.demo.log.TicketEvent;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.Faults;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testsupport.SharedData;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.tools.AlertTools;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** All of the UCI log, through outages, for an agent that has no schedule to make up for what its events miss. */
@EnabledIfSystemProperty(named = "whole.log", matches = "true", disabledReason = "takes minutes; give -Dwhole.log")
class OutageReplayTest {
    private static final long SEED = Long.getLong("outages.seed", 1);
    private static final AgentDefinition AGENT = AgentFiles.parse("crowded.md", """
            ---
            channel: "#alerts"
            triggers: [{event: ticket_updated, subject: ticket.id, where: {ticket.is_open: true}, debounce: 60s}]
            tools: [alert_conversation]
            verdicts: explicit
            watch:
              - tag: three-plus-agents
                sql: |
                  SELECT c.id AS subject, c.title FROM q_conversations c
                  WHERE {{subject c.id}} AND c.is_open = 1
                    AND (SELECT count(DISTINCT a.assignee) FROM q_conversation_assignments a WHERE a.conversation_id = c.id) >= 3
            ---
            Alert on each row.
            """);

    private record Replay(List<String> alerted, int paidCalls, Faults faults) {}

    private final Path file = SharedData.path("tickets/uci-servicenow-incidents.csv.gz");
    private final Mapping mapping = Mapping.read(SharedData.path("tickets/uci.mapping.json"));

    @Test
    void everyTicketThatOutlastsItsOutageGetsOneAlertAtLittleMoreCost() throws IOException {
        Replay clean;
        Replay troubled;
        try (TicketLog log = TicketLog.read(file, mapping)) {
            clean = replay(log, false);
            troubled = replay(log, true);
        }

        PlainCount count = new PlainCount(file);
        Map<String, Duration> outlasted = outlasted(count, troubled.faults().spells());
        Map<String, Duration> missed = new TreeMap<>(outlasted);
        troubled.alerted().forEach(missed::remove);
        Set<String> onlyClean = new TreeSet<>(clean.alerted());
        troubled.alerted().forEach(onlyClean::remove);
        System.out.printf(
                """
                seed %d: %d spells, %d calls failed
                alerts: %d clean, %d with outages, %d doubled
                became due in an outage and still were at its end: %d
                of those with no alert, and how long after the end each stopped being due: %s
                alerted only in the clean replay: %s
                paid calls: %d clean, %d with outages
                """,
                SEED,
                troubled.faults().spells().size(),
                troubled.faults().strikes().size(),
                clean.alerted().size(),
                troubled.alerted().size(),
                troubled.alerted().size() - Set.copyOf(troubled.alerted()).size(),
                outlasted.size(),
                missed,
                onlyClean,
                clean.paidCalls(),
                troubled.paidCalls());

        assertThat(clean.alerted()).containsAll(count.openForTenMinutesWith(3));
        assertThat(outlasted).isNotEmpty();
        assertThat(missed).isEmpty();
        assertThat(troubled.alerted()).doesNotHaveDuplicates().isSubsetOf(count.everOpenWith(3));
        assertThat((double) troubled.paidCalls()).isLessThanOrEqualTo(1.2 * clean.paidCalls());
    }

    private Replay replay(TicketLog log, boolean withOutages) {
        Instant start = log.start().orElseThrow();
        Instant end = log.end().orElseThrow();
        SimulatedClock clock = SimulatedClock.at(start);
        Faults faults = Faults.on(clock, SEED);
        if (withOutages) {
            Stream.of(Faults.Port.MODEL, Faults.Port.DATA)
                    .forEach(port -> faults.scatter(
                            port, Faults.Kind.OUTAGE, start, Duration.between(start, end), 0.1, Duration.ofHours(1)));
        }
        ScriptedModel model = Judge.alertingOn(row -> true);
        RecordingNotifier people = new RecordingNotifier();
        try (HelpDesk desk = HelpDesk.create(mapping.zone());
                Stream<TicketEvent> events = log.events(end);
                AgentRuntime runtime = AgentRuntime.builder()
                        .store(JdbcStore.temporary())
                        .clock(clock)
                        .notifier(people)
                        .data(faults.data(desk.data()))
                        .model(faults.model(model))
                        .tools(AlertTools.create())
                        .agents(AGENT)
                        .build()) {
            runtime.start();
            events.forEachOrdered(event -> {
                clock.advanceTo(event.time());
                runtime.publish(desk.apply(event));
            });
            clock.advance(Duration.ofHours(1));
            assertThat(runtime.runs().owed(Query.all()).items()).isEmpty();
        }
        List<String> alerted = people.posted().stream()
                .filter(message -> message.tag().isPresent())
                .map(message -> message.subject().orElseThrow())
                .toList();
        return new Replay(alerted, model.calls(), faults);
    }

    /** The tickets that became due when an outage kept them from being looked at, with how long they outlasted it. */
    private Map<String, Duration> outlasted(PlainCount count, List<Faults.Spell> spells) {
        Map<String, Duration> outlasted = new TreeMap<>();
        count.timesOpenWith(3).forEach((ticket, times) -> {
            for (PlainCount.Spell due : times) {
                Instant firstLook = instant(due.from()).plusSeconds(60);
                Instant allUp = firstInstantOutside(spells, firstLook);
                if (allUp.isAfter(firstLook) && allUp.isBefore(instant(due.until()))) {
                    outlasted.putIfAbsent(ticket, Duration.between(allUp, instant(due.until())));
                }
            }
        });
        return outlasted;
    }

    /** An outage of the model that overlaps one of the data makes one with it. */
    private static Instant firstInstantOutside(List<Faults.Spell> spells, Instant from) {
        return spells.stream()
                .filter(spell -> !from.isBefore(spell.from()) && from.isBefore(spell.until()))
                .findFirst()
                .map(spell -> firstInstantOutside(spells, spell.until()))
                .orElse(from);
    }

    private Instant instant(LocalDateTime time) {
        return time.equals(LocalDateTime.MAX)
                ? Instant.MAX
                : time.atZone(mapping.zone()).toInstant();
    }
}
