package dev.watchpost.alert.internal.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.time.BusinessDays;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertRulesTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");
    private static final BusinessDays WEEKDAYS = new BusinessDays() {
        @Override
        public ZoneId zone() {
            return NEW_YORK;
        }

        @Override
        public boolean isBusinessDay(LocalDate date) {
            return date.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0;
        }
    };

    private static AgentDefinition agent(String block) {
        return AgentFiles.parse("a.md", "---\nflags: [late]\nalerts: " + block + "\n---\nWork.");
    }

    @ParameterizedTest
    @CsvSource({
        "1 business day,  2026-03-03T15:00-05:00, 2026-03-04T15:00-05:00",
        "1 Business Day,  2026-03-06T15:00-05:00, 2026-03-09T15:00-04:00",
        "2 working days,  2026-03-06T23:30-05:00, 2026-03-10T23:30-04:00",
        "1 business days, 2026-03-08T01:00-05:00, 2026-03-10T00:00-04:00",
        "1d,              2026-03-06T15:00-05:00, 2026-03-07T15:00-05:00"
    })
    void aWaitEnds(String wait, OffsetDateTime start, OffsetDateTime end) {
        assertThat(EscalationWait.parse(wait).from(start.toInstant(), WEEKDAYS)).isEqualTo(end.toInstant());
    }

    @ParameterizedTest
    @CsvSource({
        "20:00,   8:00,  2026-03-03T19:59-05:00, 2026-03-03T19:59-05:00",
        "8PM,     8 am,  2026-03-03T20:00-05:00, 2026-03-04T08:00-05:00",
        "8:30 pm, 08:00, 2026-03-08T00:10-05:00, 2026-03-08T08:00-04:00",
        "20:00,   08:00, 2026-03-04T08:00-05:00, 2026-03-04T08:00-05:00",
        "12:00,   13:00, 2026-03-04T12:30-05:00, 2026-03-04T13:00-05:00",
        "12:00,   13:00, 2026-03-04T14:00-05:00, 2026-03-04T14:00-05:00",
        "22:00,   01:30, 2026-11-01T01:10-05:00, 2026-11-01T01:30-05:00"
    })
    void quietHoursEnd(String from, String to, OffsetDateTime raised, OffsetDateTime posted) {
        AgentDefinition agent =
                agent("\n  quiet_hours:\n    from: " + from + "\n    to: " + to + "\n    zone: america/new_york");

        assertThat(AlertRules.fromJson(agent.alerts()).outsideQuietHours(raised.toInstant()))
                .isEqualTo(posted.toInstant());
    }

    @Test
    void theBlockIsTheSameFromAFileJsonAndTheBuilder() {
        AgentDefinition agent = agent("{Threads: yes, channels: {a/late: U1}, escalate: {after: 120 min, to: U2}}");

        assertThat(AgentDefinition.fromJson(agent.toJson())).isEqualTo(agent);
        assertThat(agent("{}").toBuilder()
                        .alerts(Map.of(
                                "threads",
                                true,
                                "channels",
                                Map.of("late", "U1"),
                                "escalate",
                                Map.of("after", "2h", "to", "U2")))
                        .build())
                .isEqualTo(agent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {channels: {lat: U1}}                                | has no tag
            {escalate: {after: 1h, to: U1, tags: other/late}}    | another agent
            {escalate: {after: 1.5 business days, to: U1}}       | whole number
            {escalate: {after: 1, to: U1}}                       | no unit
            {escalate: {after: 1h}}                              | is required
            {quiet_hours: {from: 8, to: 9 am, zone: UTC}}        | time of day
            {quiet_hours: {from: 9 am, to: 9am, zone: UTC}}      | must differ
            {quiet_hours: {from: 8 pm, to: 9 am}}                | is required
            {tags: {lat: {severity: info}}}                      | has no tag
            {tags: {late: {severity: critcal}}}                  | did you mean 'critical'
            {tags: {late: {to: []}}}                             | from 1 to 10
            {tags: {late: {to: }}}                               | is required
            {tags: {late: {to: "#a, #b"}}}                       | must be a list
            {tags: {late: {to: [pagerduty: support]}}}           | put it in quotes
            {tags: {late: {to: U1}}, channels: {late: U2}}       | keep one
            {baseline: true}                                     | needs watch queries
            {thread: true}                                       | threads
            """)
    void aSlipIsRefused(String block, String message) {
        assertThatThrownBy(() -> agent(block))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }
}
