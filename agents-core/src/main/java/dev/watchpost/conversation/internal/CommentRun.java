package dev.watchpost.conversation.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.Autonomy;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.conversation.BehaviourVersion;
import dev.watchpost.conversation.Moderation;
import dev.watchpost.conversation.ModerationHandler;
import dev.watchpost.conversation.Turn;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Redacted;
import dev.watchpost.internal.Text;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.agent.AgentRun;
import dev.watchpost.run.internal.loop.Prompt;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.RunSignal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One public comment at work: a model with no tools judges it, and the host carries out the verdict. */
record CommentRun(ConversationExecutor parts, RunSession session, Declaration host) {
    static final String LANE = "comment";

    private static final Logger LOG = LoggerFactory.getLogger(CommentRun.class);

    Ending execute() {
        RunRow run = session.run();
        JsonNode comment = run.input.path("trigger_event").path("payload");
        String channel = comment.path("channel").asText();
        if (!host.routing().channels().contains(channel)
                || !comment.path("text").isTextual()) {
            return Ending.failed(
                    RunReason.MISCONFIGURED,
                    "a comment's payload needs a text, and a channel among "
                            + host.routing().channels());
        }
        Optional<ModerationHandler> handler = host.moderationHandler();
        if (handler.isEmpty()) {
            return Ending.failed(RunReason.MISCONFIGURED, "the host has no moderation handler to carry out a verdict");
        }
        BehaviourVersion behaviour = parts.behaviours().current(run.tenant, run.agent);
        if (!behaviour.behaviour().moderatesCommentsOn(channel)) {
            return Ending.cancelled(RunReason.PAUSED, "the comment lane is switched off for " + channel);
        }
        Prompt prompt =
                Prompt.once(session, () -> new Prompt(behaviour.behaviour().commentPrompt(), message(comment)));
        Labels.add(session, Labels.of(LANE, behaviour));

        AgentDefinition agent = ((AgentTarget) session.target()).definition();
        BiConsumer<Moderation, AgentRun> carryOut = (verdict, work) -> {
            Labels.add(session, Map.of(Labels.ACTION, Text.name(verdict.action())));
            if (agent.status() != AgentStatus.SHADOW) {
                handler.get().handle(verdict, comment.deepCopy(), work);
            }
        };
        AtomicReference<@Nullable AgentRun> unjudged = new AtomicReference<>();
        Ending ending = parts.agents().execute(session, agent, work -> {
            unjudged.set(work);
            Moderation verdict = within(agent.autonomy(), ModerationReader.parse(work.ask(prompt)));
            unjudged.set(null);
            carryOut.accept(verdict, work);
            return Json.object()
                    .put("action", Text.name(verdict.action()))
                    .put("reason", verdict.reason())
                    .toString();
        });
        // Only here is it known whether an interrupt was the time limit, or a node that stops and leaves the run to
        // another.
        AgentRun work = unjudged.get();
        if (work != null) {
            try {
                carryOut.accept(
                        new Moderation(Moderation.Action.ESCALATE, "there is no verdict: " + ending.detail()), work);
            } catch (RuntimeException e) {
                RunSignal.letPass(e);
                LOG.warn("The moderation handler of {} threw", run.agent, Redacted.of(e));
                return Ending.failed(
                        RunReason.AGENT_FAILED,
                        "the host's code threw " + e.getClass().getName());
            }
            // A person has the comment now.
            return ending.owing(null);
        }
        return ending;
    }

    /** A deletion acts outside, so an agent whose work is reviewed may only propose one. */
    private static Moderation within(Autonomy autonomy, Moderation verdict) {
        return verdict.action() == Moderation.Action.DELETE && autonomy != Autonomy.AUTONOMOUS
                ? new Moderation(Moderation.Action.ESCALATE, "the agent proposes to delete it: " + verdict.reason())
                : verdict;
    }

    private static String message(JsonNode comment) {
        ObjectNode message =
                Json.object().put("channel", comment.path("channel").asText());
        for (String field : List.of("post", "text")) {
            if (comment.path(field).isTextual()) {
                message.put(field, Text.cut(comment.path(field).asText(), Turn.MAX_TEXT));
            }
        }
        return message.toString();
    }
}
