package dev.watchpost.conversation.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.conversation.Behaviour;
import dev.watchpost.conversation.BehaviourVersion;
import dev.watchpost.internal.Json;
import dev.watchpost.model.Message;
import dev.watchpost.model.PromptSection;
import dev.watchpost.routing.Route;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.agent.AgentRun;
import dev.watchpost.run.internal.loop.Prompt;
import dev.watchpost.run.internal.loop.Transcripts;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.run.internal.session.Journal;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.RunStopped;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One turn at work: routed under the agent that was written to, then answered by that agent or the one its case names. */
final class TurnRun {
    private static final String ROUTE = "route";

    private final ConversationExecutor parts;
    private final RunSession session;
    private final RunRow run;
    private final Declaration host;
    private final List<TurnTable.Past> past;

    TurnRun(ConversationExecutor parts, RunSession session, Declaration host) {
        this.parts = parts;
        this.session = session;
        this.run = session.run();
        this.host = host;
        this.past = parts.storage().read(tx -> tx.table(TurnTable.class).before(run, host.historyTurns()));
    }

    Ending execute() {
        AgentTarget own = (AgentTarget) session.target();
        Roster roster = parts.storage().read(tx -> parts.catalog().roster(tx, run.tenant));
        if (session.find(ROUTE).isEmpty()) {
            BehaviourVersion behaviour = parts.behaviours().current(run.tenant, run.agent);
            // Routing calls the host's directory, which needs a run's guard against hanging and throwing.
            Ending routed = parts.agents().execute(session, own.definition(), unused -> route(behaviour));
            if (routed.status() != RunStatus.SUCCEEDED) {
                return routed;
            }
        }
        StepRow route = session.find(ROUTE).orElseThrow();
        String slug = route.output().path("agent").asText();
        Optional<AgentTarget> agent =
                slug.equals(run.agent) ? Optional.of(own) : BehaviourStore.answering(roster, slug);
        if (agent.isEmpty()) {
            return Ending.failed(
                    RunReason.MISCONFIGURED, "the case names '" + slug + "', and no such agent uses a model");
        }
        if (roster.isPaused(own) || roster.isPaused(agent.get())) {
            return Ending.cancelled(RunReason.PAUSED, (roster.isPaused(own) ? run.agent : slug) + " is paused");
        }
        if (own.isInShadow() || agent.get().isInShadow()) {
            return answerInShadow(agent.get(), route, own.isInShadow() ? run.agent : slug);
        }
        return answer(agent.get(), route);
    }

    /** The reply may rest on calls that were only recorded, so neither it nor they reach the contact or a later turn. */
    private Ending answerInShadow(AgentTarget agent, StepRow route, String onTrial) {
        AgentDefinition shadow =
                agent.definition().toBuilder().status(AgentStatus.SHADOW).build();
        Ending ending = work(shadow, history(answeredBy(agent)), route, message -> {});
        return ending.status() == RunStatus.SUCCEEDED
                ? Ending.succeeded(RunReason.SHADOWED, onTrial + " is in shadow", ending.output())
                        .and(ending.alongside())
                : ending;
    }

    /** Stores the decision with the prompt that follows from it, so that an edit cannot split a resumed turn. */
    private String route(BehaviourVersion stored) {
        Behaviour behaviour = stored.behaviour();
        TurnFacts facts = new TurnFacts(run.tenant, TurnCodec.turn(run), host.directory());
        Route route = TurnRouting.route(host, behaviour, facts.message());
        String agent = behaviour.agentOf(route.caseKey()).orElse(run.agent);

        List<PromptSection> sections = new ArrayList<>(
                behaviour.prompt(route.caseKey(), route.branchKey().orElse(null)));
        sections.add(facts.section(!past.isEmpty(), session.now()));
        ObjectNode decision =
                keys(route.caseKey(), route.branchKey(), route.reason()).put("agent", agent);
        ArrayNode passedOver = decision.putArray("passed_over");
        route.passedOver().forEach(lost -> passedOver.add(keys(lost.caseKey(), lost.branchKey(), lost.reason())));
        decision.setAll(Transcripts.write(
                new Prompt(sections, TurnCodec.message(run.input).text())));
        session.note(Journal.Entry.of(ROUTE, Step.Kind.ROUTE, decision, session.now()));

        Map<String, String> labels = Labels.of(host.routing().traceName(route.caseKey()), stored);
        route.branchKey().ifPresent(branch -> labels.put(Labels.BRANCH, branch));
        labels.put(Labels.ANSWERED_BY, agent);
        Labels.add(session, labels);
        return "";
    }

    private static ObjectNode keys(String caseKey, Optional<String> branchKey, String reason) {
        return Json.object()
                .put("case", caseKey)
                .put("branch", branchKey.orElse(null))
                .put("reason", reason);
    }

    private Ending answer(AgentTarget agent, StepRow route) {
        String answeredBy = answeredBy(agent);
        List<Message> added = new ArrayList<>();
        Ending ending = work(agent.definition(), history(answeredBy), route, added::add);
        JsonNode exchanges = TurnCodec.writeExchanges(added);
        return exchanges.isEmpty() || exchanges.toString().length() > host.historyChars()
                ? ending
                : ending.and(tx -> tx.table(TurnTable.class).saveExchanges(run, answeredBy, exchanges));
    }

    private Ending work(AgentDefinition agent, List<Message> history, StepRow route, Consumer<Message> added) {
        return parts.agents().execute(session, agent, work -> {
            Prompt prompt = Prompt.once(session, () -> withOwnSections(work, Transcripts.prompt(route)));
            List<Message> messages = new ArrayList<>(history);
            messages.add(new Message.User(prompt.message()));
            String reply = work.converse(prompt.system(), messages, added);
            if (reply.isBlank()) {
                throw new RunStopped(RunReason.MODEL_FAILED, "the model's answer was empty");
            }
            return reply;
        });
    }

    private static String answeredBy(AgentTarget agent) {
        return agent.slug() + "@" + agent.version();
    }

    /** The sort is stable, and puts what a provider can cache first. */
    private static Prompt withOwnSections(AgentRun work, Prompt routed) {
        List<PromptSection> sections = Stream.concat(work.standingSections().stream(), routed.system().stream())
                .sorted(Comparator.comparing(section -> !section.stable()))
                .toList();
        return new Prompt(sections, routed.message());
    }

    /** Another agent, or another version, sees only the words: it may lack those tools, or the right to their results. */
    private List<Message> history(String answeredBy) {
        List<List<Message>> turns = new ArrayList<>();
        for (TurnTable.Past turn : past) {
            List<Message> messages = new ArrayList<>(List.of(TurnCodec.message(turn.input())));
            if (turn.answeredBy().equals(answeredBy)) {
                messages.addAll(TurnCodec.readExchanges(turn.exchanges()));
            }
            messages.add(new Message.Assistant(RunReply.text(turn.reason(), turn.output(), host), List.of(), null));
            turns.add(0, messages);
        }
        return History.trim(turns, host.historyChars());
    }
}
