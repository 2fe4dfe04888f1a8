package dev.watchpost.demo;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.testkit.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample agents whose verdict is a model's: what it is shown, and what is done with its answer. Times are UTC. */
class JudgingAgentsTest {
    @TempDir
    Path folder;

    @Test
    void sentimentShowsTheCustomersLastThreeRepliesInOrderAndNothingOfTheDesks() throws IOException {
        ScriptedModel model = Judge.alertingOn(row -> row.toString().contains("lawyer"));

        Invocation replay = replay(model, "client-sentiment", "2026-03-03T09:00", """
                ticket,time,assignee,status,role,text
                angry,2026-03-02 09:00:00,a,open,customer,hello
                angry,2026-03-02 09:00:10,a,open,customer,any news
                angry,2026-03-02 09:00:20,a,open,note,difficult customer
                angry,2026-03-02 09:00:30,a,open,customer,still waiting
                angry,2026-03-02 09:00:40,a,open,customer,my lawyer will call
                calm,2026-03-02 10:00,a,open,customer,thanks
                calm,2026-03-02 11:00,a,open,agent,you are welcome
                closed,2026-03-02 12:00,a,closed,customer,my lawyer is content
                """);

        assertThat(Judge.shownTo(model))
                .extracting(row ->
                        row.get("tag").asText() + " " + row.get("subject").asText())
                .containsExactly("worsening-tone angry", "escalation-language angry", "escalation-language calm");
        assertThat(Judge.shownTo(model).get(0).at("/row/last_three_replies").asText())
                .isEqualTo("any news >>> still waiting >>> my lawyer will call");
        assertThat(replay.flags()).containsExactly("worsening-tone angry", "escalation-language angry");
    }

    @Test
    void rageShowsOnlyRepliesWithinADayAfterAnAutomatedFailureNotice() throws IOException {
        ScriptedModel model = Judge.alertingOn(row -> row.toString().contains("USELESS"));

        Invocation replay = replay(model, "transaction-failure-rage", "2026-03-05T09:00", """
                ticket,time,assignee,status,role,text
                angry,2026-03-02 09:00,a,open,system,Payment FAILED
                angry,2026-03-03 09:00,a,open,customer,USELESS
                calm,2026-03-02 09:00,a,open,system,Card declined
                calm,2026-03-02 10:00,a,open,customer,why is that?
                too-late,2026-03-02 09:00,a,open,system,Payment failed
                too-late,2026-03-03 09:01,a,open,customer,USELESS
                before,2026-03-02 09:00:00,a,open,customer,USELESS
                before,2026-03-02 09:00:10,a,open,system,Payment failed
                by-a-person,2026-03-02 09:00,a,open,agent,Payment failed
                by-a-person,2026-03-02 10:00,a,open,customer,USELESS
                no-failure,2026-03-02 09:00,a,open,system,Payment sent
                no-failure,2026-03-02 10:00,a,open,customer,USELESS
                """);

        assertThat(Judge.shownTo(model))
                .extracting(row -> row.get("subject").asText())
                .containsExactly("calm", "angry");
        assertThat(replay.flags()).containsExactly("angry-after-failure angry");
    }

    @Test
    void theStaleDigestShowsATicketOnceForEachBandAndTagsNothing() throws IOException {
        ScriptedModel model = digestWriter();

        Invocation replay = replay(model, "stale-ticket-digest", "2026-06-16T00:00", """
                ticket,time,assignee,status
                old,2026-04-06 12:00,a,open
                solved-in-time,2026-04-06 12:00,a,open
                solved-in-time,2026-04-17 12:00,a,solved
                """);

        assertThat(Judge.shownTo(model))
                .extracting(row -> row.get("subject").asText() + " " + row.at("/row/band"))
                .containsExactly("old 10", "old 20", "old 30", "old 40", "old 50");
        assertThat(replay.lines("message")).hasSize(5).allSatisfy(message -> {
            assertThat(message.get("channel").asText()).isEqualTo("#cs-quality-digest");
            assertThat(message.get("text").asText()).isEqualTo("- old");
        });
        assertThat(replay.alerts()).isEmpty();
    }

    @Test
    void repeatContactShowsACustomerAgainOnlyAfterAnotherTicket() throws IOException {
        ScriptedModel model = digestWriter();

        Invocation replay = replay(model, "repeat-contact-digest", "2026-03-25T00:00", """
                ticket,time,assignee,status,customer_id,tags
                1,2026-03-02 10:00,a,solved,back,login
                2,2026-03-04 10:00,a,solved,back,login
                3,2026-03-10 10:00,a,open,back,login
                4,2026-03-02 10:00,a,open,two-issues,login
                5,2026-03-03 10:00,a,open,two-issues,cards
                6,2026-03-02 10:00,a,open,long-ago,login
                7,2026-03-17 10:00,a,open,long-ago,login
                """);

        assertThat(replay.lines("message"))
                .extracting(message -> message.get("text").asText())
                .containsExactly("- customer:back@login", "- customer:back@login");
    }

    @Test
    void aCustomerWhoComesBackIsFoundWithoutTags() throws IOException {
        Invocation replay = replay(digestWriter(), "repeat-contact-digest", "2026-03-25T00:00", """
                ticket,time,assignee,status,customer_id,title,role,text
                1,2026-03-02 10:00,a,solved,back,Cannot log in,customer,My password is refused.
                2,2026-03-04 10:00,a,open,back,Password refused again,customer,Locked out once more.
                3,2026-03-05 10:00,a,open,back,Card lost,customer,Please block it.
                4,2026-03-05 11:00,a,open,other,Cannot log in,customer,My password is refused.
                """);

        assertThat(replay.lines("message"))
                .extracting(message -> message.get("text").asText())
                .containsExactly("- 2");
    }

    @Test
    void churnIsSkippedWithoutSalesforce() {
        Invocation scan = Judge.run(ScriptedModel.of(), "scan", "--agent", "credit-limit-churn")
                .succeeded();

        assertThat(scan.err())
                .contains("Skipped, since the demo has no service behind salesforce_account: credit-limit-churn.");
        assertThat(scan.count("runs")).isZero();
    }

    @Test
    void theMadeUpDeskGivesEveryAgentThatCanRunSomethingToTell() {
        ScriptedModel model = Judge.alertingOn(row -> false);

        Judge.run(model, "replay").succeeded();

        assertThat(Judge.shownTo(model))
                .extracting(row -> row.get("tag").asText())
                .contains(
                        "stale",
                        "stale-10bd",
                        "three-plus-agents",
                        "worsening-tone",
                        "escalation-language",
                        "possible-duplicate",
                        "angry-after-failure",
                        "bug-cluster",
                        "repeat-contact",
                        "freeze-not-acknowledged");
    }

    private static ScriptedModel digestWriter() {
        return ScriptedModel.reacting(turn -> turn.index() > 0
                ? say("Posted.")
                : call(
                        "slack-send-cs-quality-digest",
                        Map.of(
                                "text",
                                Judge.rows(turn.input()).stream()
                                        .map(row -> "- " + row.get("subject").asText())
                                        .collect(Collectors.joining("\n")))));
    }

    private Invocation replay(ScriptedModel model, String agent, String at, String log) throws IOException {
        Path tickets = Files.writeString(folder.resolve("log.csv"), log);
        return Judge.run(model, "replay", "--agent", agent, "--tickets", tickets, "--at", at)
                .succeeded();
    }
}
