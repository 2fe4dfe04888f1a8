package dev.watchpost.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample agents whose rules are exact, with no model. Times are UTC; 2026-03-02 is a Monday. */
class ExactAgentsTest {
    @TempDir
    Path folder;

    @Test
    void theAuditorFlagsOnlyTheHighestBandOldestFirst() throws IOException {
        Invocation scan = run("scan", "stale-ticket-auditor", "2026-03-16T09:00", """
                ticket,time,assignee,status
                nine-days,2026-03-03 00:00,a,open
                ten-days,2026-03-02 23:59,a,open
                nineteen-days,2026-02-17 00:00,a,open
                twenty-days,2026-02-16 23:59,a,open
                thirty-days,2026-02-02 12:00,a,open
                solved,2026-01-05 12:00,a,open
                solved,2026-03-16 09:00,a,Solved
                solved-later,2026-01-05 12:00,a,open
                solved-later,2026-03-16 09:01,a,solved
                """);

        assertThat(scan.flags())
                .containsExactly(
                        "stale-30bd solved-later",
                        "stale-30bd thirty-days",
                        "stale-20bd twenty-days",
                        "stale-10bd nineteen-days",
                        "stale-10bd ten-days");
    }

    @Test
    void theAuditorFlagsATicketOncePerBandAsItAges() throws IOException {
        Invocation replay = run("replay", "stale-ticket-auditor", "2026-04-30T00:00", """
                ticket,time,assignee,status
                1,2026-03-02 12:00,a,open
                """);

        assertThat(replay.flags()).containsExactly("stale-10bd 1", "stale-20bd 1", "stale-30bd 1");
    }

    @Test
    void assigneesAndRepliersTouchATicketAndNoteWritersDoNot() throws IOException {
        Invocation replay = run("replay", "ownership-watcher", "2026-03-02T13:00", """
                ticket,time,assignee,status,title,author,role
                replied,2026-03-02 10:00,a,open,Late wire,b,agent
                replied,2026-03-02 11:00,a,open,,c,agent
                replied,2026-03-02 12:00,a,open,,d,agent
                noted,2026-03-02 10:00,a,open,,b,agent
                noted,2026-03-02 11:00,a,open,,c,note
                noted,2026-03-02 11:10,a,open,,d,customer
                noted,2026-03-02 11:20,a,open,,a,agent
                closed-at-once,2026-03-02 10:00:00,a,open,,b,agent
                closed-at-once,2026-03-02 11:00:00,a,open,,c,agent
                closed-at-once,2026-03-02 11:00:30,a,closed,,,
                """);

        assertThat(replay.flags()).containsExactly("three-plus-agents replied");
        assertThat(replay.lines("alert").get(0).get("title").asText()).isEqualTo("Multi-agent ticket (3+): Late wire");
    }

    @Test
    void aSpellWithNoAssigneeIsNoReassignmentAndALogWithoutNotesMissesNone() throws IOException {
        Invocation scan = run("scan", "ownership-watcher", "2026-03-03T09:00", """
                ticket,time,assignee,status
                three,2026-03-02 10:00,a,open
                three,2026-03-02 11:00,b,open
                three,2026-03-02 12:00,a,open
                three,2026-03-02 13:00,b,open
                two,2026-03-02 10:00,a,open
                two,2026-03-02 11:00,,open
                two,2026-03-02 12:00,a,open
                two,2026-03-02 13:00,b,open
                two,2026-03-02 14:00,a,open
                """);

        assertThat(scan.flags()).containsExactly("three-plus-reassignments three");
    }

    @Test
    void aTransferWithinSupportNeedsANoteInTheFormatAndInTime() throws IOException {
        Invocation scan = run("scan", "ownership-watcher", "2026-03-03T09:00", """
                ticket,time,assignee,status,team,author,role,text
                noted,2026-03-02 10:00,a,open,Support,a,note,HANDOFF: waiting for the trace
                noted,2026-03-02 11:00,b,open,support,,,
                too-early,2026-03-02 09:59,a,open,support,a,note,Handoff: waiting
                too-early,2026-03-02 11:00,b,open,support,,,
                free-form,2026-03-02 10:00,a,open,support,,,
                free-form,2026-03-02 11:00,b,open,support,a,note,yours now
                public,2026-03-02 10:00,a,open,support,,,
                public,2026-03-02 11:00,b,open,support,a,agent,Handoff: to b
                other-team,2026-03-02 10:00,a,open,support,,,
                other-team,2026-03-02 11:00,b,open,compliance,,,
                """);

        assertThat(scan.flags())
                .containsExactlyInAnyOrder(
                        "missing-internal-note-on-transfer too-early",
                        "missing-internal-note-on-transfer free-form",
                        "missing-internal-note-on-transfer public");
    }

    @Test
    void peopleAreCountedAcrossAnApplicationsTickets() throws IOException {
        Invocation replay = run("replay", "ownership-watcher", "2026-03-02T13:00", """
                ticket,time,assignee,status,application_id,author,role
                1,2026-03-02 10:00,a,closed,four,b,agent
                2,2026-03-02 11:00,c,open,four,d,agent
                3,2026-03-02 12:00,e,open,four,,
                4,2026-03-02 10:00,a,open,three,b,agent
                5,2026-03-02 11:00,b,open,three,c,agent
                5,2026-03-02 12:00,b,open,,d,note
                """);

        assertThat(replay.flags()).containsExactly("four-plus-people-on-app application:four");
    }

    @Test
    void aNewTicketIsADuplicateOnlyOfAnOlderOpenOne() throws IOException {
        Invocation replay = run("replay", "duplicate-detector", "2026-03-03T09:00", """
                ticket,time,assignee,status,wire_id,transaction_id,business_id
                business,2026-03-02 09:00,a,open,,,B1
                wire,2026-03-02 09:30,a,open,W1,,
                payment,2026-03-02 09:30,a,open,,T1,
                closed,2026-03-02 09:30,a,closed,W2,,
                no-ids,2026-03-02 09:30,a,open,,,
                same-wire,2026-03-02 10:00,a,open,W1,,B1
                same-payment,2026-03-02 11:00,a,open,,T1,
                same-business,2026-03-02 12:00,a,open,,,B1
                after-closed,2026-03-02 13:00,a,open,W2,,
                no-ids-either,2026-03-02 14:00,a,open,,,
                """);

        assertThat(replay.lines("alert"))
                .extracting(alert -> alert.get("title").asText())
                .containsExactly(
                        "Possible duplicate of wire: Ticket same-wire",
                        "Possible duplicate of payment: Ticket same-payment",
                        "Possible duplicate of business: Ticket same-business");
    }

    @Test
    void aTicketWithNoIdsIsADuplicateByItsText() throws IOException {
        Invocation replay = run("replay", "duplicate-detector", "2026-03-03T09:00", """
                ticket,time,assignee,status,customer_id,title,role,text
                first,2026-03-02 09:00,a,open,C1,Statement missing,customer,The March statement never arrived.
                other-matter,2026-03-02 10:00,a,open,C1,Card lost,customer,Please block my card.
                other-customer,2026-03-02 11:00,a,open,C2,Statement missing,customer,The March statement never arrived.
                again,2026-03-02 12:00,a,open,C1,Missing statements,customer,Where is March?
                """);

        assertThat(replay.lines("alert"))
                .extracting(alert -> alert.get("title").asText())
                .containsExactly("Reads like first: Missing statements");
    }

    @Test
    void untaggedReportsOfOneSymptomAreACluster() throws IOException {
        Invocation replay = run("replay", "platform-bug-cluster", "2026-03-07T09:00", """
                ticket,time,assignee,status,customer_id,title,role,text
                1,2026-03-02 09:00,a,open,C1,Export is empty,customer,The CSV export has no rows.
                same-customer,2026-03-02 09:30,a,open,C1,Export is empty,customer,Still no rows.
                other-matter,2026-03-02 10:00,a,open,C2,Card lost,customer,Please block my card.
                2,2026-03-03 11:00,a,open,C3,Empty exports,customer,Our CSV came out empty.
                too-late,2026-03-05 12:00,a,open,C4,Export is empty,customer,The CSV export has no rows.
                """);

        assertThat(replay.flags()).containsExactly("similar-reports 2");
    }

    @Test
    void aClusterIsToldOfOnceWhileItGrowsAndAgainWhenItReturns() throws IOException {
        Invocation replay = run("replay", "platform-bug-cluster", "2026-03-11T09:00", """
                ticket,time,assignee,status,tags,feature
                1,2026-03-02 10:00,a,open,"Bug, urgent",exports
                2,2026-03-03 10:00,a,open,bug,Exports
                3,2026-03-04 20:00,a,open,bug,exports
                4,2026-03-06 10:00,a,open,bug,exports
                5,2026-03-10 10:00,a,open,bug,exports
                6,2026-03-10 11:00,a,open,bug,exports
                other-tag,2026-03-02 10:00,a,open,question,exports
                other-feature,2026-03-02 10:00,a,open,bug,cards
                too-late,2026-03-04 10:01,a,open,bug,cards
                """);

        assertThat(replay.flags()).containsExactly("bug-cluster cluster:bug@1", "bug-cluster cluster:bug@5");
    }

    @Test
    void onlyAPersonsReplyAfterTheFreezeAcknowledgesIt() throws IOException {
        Invocation scan = run("scan", "compliance-freeze", "2026-03-02T12:00", """
                ticket,time,assignee,status,tags,author,role
                silent,2026-03-02 09:00,a,open,,a,agent
                silent,2026-03-02 10:00,a,open,freeze,,system
                silent,2026-03-02 10:30,a,open,,a,note
                told,2026-03-02 10:00,a,open,freeze,,
                told,2026-03-02 10:30,a,open,,a,agent
                lifted,2026-03-02 10:00,a,open,freeze,,
                lifted,2026-03-02 10:30,a,open,cleared,,
                just-now,2026-03-02 11:01,a,open,freeze,,
                """);

        assertThat(scan.flags()).containsExactly("freeze-not-acknowledged silent");
    }

    @Test
    void anUpdateFindsAnUnacknowledgedFreezeBeforeTheNextHourDoes() throws IOException {
        Invocation replay = run("replay", "compliance-freeze", "2026-03-02T11:50", """
                ticket,time,assignee,status,tags
                updated,2026-03-02 10:10,a,open,freeze
                quiet,2026-03-02 10:10,a,open,freeze
                updated,2026-03-02 11:30,b,open,
                """);

        assertThat(replay.flags()).containsExactly("freeze-not-acknowledged updated");
    }

    @Test
    void anApplicationStallsWhenNoneOfItsTicketsMovesItOn() throws IOException {
        Invocation scan = run("scan", "application-stalled", "2026-03-09T12:00", """
                ticket,time,assignee,status,application_id,stage
                1,2026-03-02 12:00,a,open,stalled,documents
                1,2026-03-06 12:00,b,open,,Documents
                2,2026-03-08 12:00,a,open,stalled,documents
                3,2026-03-02 12:01,a,open,not-quite,documents
                4,2026-03-01 12:00,a,open,moved-on,documents
                5,2026-03-05 12:00,a,open,moved-on,review
                6,2026-03-01 12:00,a,open,final,approved
                7,2026-03-01 12:00,a,closed,dropped,documents
                """);

        assertThat(scan.flags()).containsExactly("stalled-7d application:stalled@documents");
    }

    private Invocation run(String command, String agent, String at, String log) throws IOException {
        Path tickets = Files.writeString(folder.resolve("log.csv"), log);
        return Invocation.of(command, "--agent", agent, "--tickets", tickets, "--at", at, "--json")
                .succeeded();
    }
}
