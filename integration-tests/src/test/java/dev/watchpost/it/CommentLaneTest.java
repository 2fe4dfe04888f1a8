package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.failWith;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.Agents;
import dev.watchpost.agent.Autonomy;
import dev.watchpost.agent.Limits;
import dev.watchpost.model.ModelException;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.trigger.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@NotAboutStorage
class CommentLaneTest extends Conversing {
    private final List<String> carriedOut = new ArrayList<>();

    @BeforeEach
    void recordVerdicts() {
        host.moderationHandler((verdict, comment, run) -> carriedOut.add(verdict.action() + " " + comment.get("id")));
    }

    private Run comment(int id, String channel) {
        test.publish(Event.of("comment_created", Map.of("id", id, "channel", channel, "text", "Buy followers")));
        return test.runs().get(test.runs().size() - 1);
    }

    @Test
    void aTriggerWakesAModelThatHasThePolicyAndNoTools() {
        ScriptedModel model = ScriptedModel.of(say("{\"action\": \"delete\", \"reason\": \"Spam.\"}"));
        edit(start(model), document -> document.withObject("/lanes/comment").put("goal", "Remove adverts."));

        Run run = comment(1, "instagram");

        assertThat(carriedOut).containsExactly("DELETE 1");
        assertThat(run.labels()).containsEntry("case", "comment").containsEntry("action", "delete");
        assertThat(run.output()).contains("Spam.");
        assertThat(model.lastTurn().system()).contains("Goal: Remove adverts.");
        assertThat(model.lastTurn().input()).contains("Buy followers");
        assertThat(model.lastTurn().toolNames()).isEmpty();
    }

    @Test
    void anotherActionOrAFailedModelGoesToAPerson() {
        start(ScriptedModel.of(say("{\"action\": \"reply\"}"), failWith(ModelException.Kind.PERMANENT)));

        assertThat(comment(1, "instagram").status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(comment(2, "instagram").reason()).contains(RunReason.MODEL_FAILED);
        assertThat(carriedOut).containsExactly("ESCALATE 1", "ESCALATE 2");
    }

    @Test
    void aModelThatHangsUntilTheTimeLimitGoesToAPerson() {
        Agents agents = start(request -> {
                    while (!Thread.currentThread().isInterrupted()) {
                        LockSupport.park();
                    }
                    throw new ModelException(ModelException.Kind.IN_DOUBT, "interrupted");
                })
                .agents();
        Limits brief = Limits.defaults().withTime(Duration.ofMillis(500));
        agents.save(agents.get(AGENT).definition().toBuilder().limits(brief).build(), 1, "olivia");

        assertThat(comment(1, "instagram").reason()).contains(RunReason.TIME_LIMIT);
        assertThat(carriedOut).containsExactly("ESCALATE 1");
    }

    @Test
    void eachChannelHasItsSwitch() {
        ScriptedModel model = ScriptedModel.of(say("{\"action\": \"leave\"}"));
        edit(
                start(model),
                document -> document.withObject("/lanes/comment/channels").put("instagram", false));

        assertThat(comment(1, "instagram").detail()).isEqualTo("the comment lane is switched off for instagram");
        assertThat(comment(2, "myspace").reason()).contains(RunReason.MISCONFIGURED);
        comment(3, "whatsapp");
        assertThat(carriedOut).containsExactly("LEAVE 3");
    }

    @Test
    void anAgentInShadowOnlyRecordsItsVerdict() {
        Agents agents = start(ScriptedModel.of(say("{\"action\": \"delete\"}"))).agents();
        agents.save(
                agents.get(AGENT).definition().toBuilder()
                        .status(AgentStatus.SHADOW)
                        .build(),
                1,
                "olivia");

        assertThat(comment(1, "instagram").labels()).containsEntry("action", "delete");
        assertThat(carriedOut).isEmpty();
    }

    @Test
    void anAgentUnderReviewOnlyProposesADeletion() {
        Agents agents = start(ScriptedModel.of(
                        say("{\"action\": \"delete\", \"reason\": \"Spam.\"}"), say("{\"action\": \"leave\"}")))
                .agents();
        agents.save(
                agents.get(AGENT).definition().toBuilder()
                        .autonomy(Autonomy.REVIEW_EXTERNAL)
                        .build(),
                1,
                "olivia");

        assertThat(comment(1, "instagram").output()).contains("proposes to delete it: Spam.");
        comment(2, "instagram");

        assertThat(carriedOut).containsExactly("ESCALATE 1", "LEAVE 2");
    }
}
