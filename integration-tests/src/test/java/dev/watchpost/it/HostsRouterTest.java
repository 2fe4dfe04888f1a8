package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.conversation.Contact;
import dev.watchpost.conversation.ContactDirectory;
import dev.watchpost.conversation.ConversationHost;
import dev.watchpost.routing.Route;
import dev.watchpost.routing.Router;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.TestRuntime;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HostsRouterTest {
    @RegisterExtension
    final TestRuntime test = TestRuntime.at(OnBothDatabases.START);

    private final AtomicInteger staffLookUps = new AtomicInteger();

    private Run turn(UnaryOperator<Router> router, String text) {
        ConversationHost host = ConversationHost.preset()
                .directory(new ContactDirectory() {
                    @Override
                    public boolean isStaff(String tenant, Contact contact) {
                        return staffLookUps.incrementAndGet() < 0;
                    }
                })
                .router(router)
                .build();
        AgentRuntime runtime = test.restart(builder -> builder.model(ScriptedModel.reacting(turn -> say("Hello.")))
                .agents(
                        OnBothDatabases.agent("reception", "name: Reception"),
                        OnBothDatabases.agent("staff-assistant", "name: Staff Assistant"))
                .conversation("reception", host));
        return runtime.converse(Conversing.from(Conversing.ADA, text)).run();
    }

    private String reasonOf(Run run) {
        return test.runtime()
                .runs()
                .steps(run.id())
                .get(0)
                .output()
                .path("reason")
                .asText();
    }

    @Test
    void theHostsRouterDecidesAndMayLeaveTheRestToTheRules() {
        UnaryOperator<Router> router =
                rules -> message -> message.senderIsStaff() || message.text().startsWith("#")
                        ? Route.to("internal", "it has a staff code")
                        : rules.explain(message);

        Run coded = turn(router, "#42 payroll");
        Run plain = turn(router, "Do you bake?");

        assertThat(coded.labels()).containsEntry("answered_by", "staff-assistant");
        assertThat(reasonOf(coded)).isEqualTo("it has a staff code");
        assertThat(plain.labels()).containsEntry("answered_by", "reception");
        assertThat(staffLookUps).hasValue(2);
    }

    @Test
    void aRouteToWhatTakesNoMessagesIsLeftToTheRules() {
        for (Route route : List.of(
                Route.to("vip", ""),
                Route.to("jobSeeker", ""),
                Route.to("internal", "").withBranch("pay"))) {
            Run run = turn(rules -> message -> route, "Hello?");

            assertThat(run.labels()).containsEntry("case", "external");
            assertThat(reasonOf(run)).contains("the host's router named '" + route.caseKey(), "no other case holds");
        }
    }

    @Test
    void aRouterThatThrowsFailsTheTurn() {
        Run run = turn(
                rules -> message -> {
                    throw new IllegalStateException("the classifier is down");
                },
                "Hello?");

        assertThat(run.reason()).contains(RunReason.AGENT_FAILED);
    }
}
