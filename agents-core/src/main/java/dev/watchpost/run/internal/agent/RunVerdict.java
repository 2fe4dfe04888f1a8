package dev.watchpost.run.internal.agent;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.Verdicts;
import dev.watchpost.agent.internal.AgentTags;
import dev.watchpost.internal.Json;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.alerting.AlertsAsked;
import dev.watchpost.run.internal.approval.ToolApprovalGate;
import dev.watchpost.run.internal.loop.ToolFault;
import dev.watchpost.run.internal.owed.RunDependencies;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.run.internal.scan.Finding;
import dev.watchpost.run.internal.scan.Judgement;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.tool.Tool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Decides what a model's answer has settled. Silence is no verdict: a row is declined only after a whole answer that we
 * understand, from a model that got all it asked its tools for.
 *
 * @param rows the watch rows that it was to judge; none for an agent that finds its own
 * @param offered the tools that it had
 */
record RunVerdict(
        AgentDefinition agent,
        List<Finding> rows,
        List<StepRow> steps,
        AlertsAsked asked,
        List<Tool> offered,
        ToolApprovalGate gate,
        boolean oneSubject) {
    private static final String LEFT_ALONE = "the model saw the row and raised no alert";

    /** @throws RunStopped if the answer does not count, and something rests on it */
    Judgement of(String answer) {
        List<Finding> unalerted = unalerted();
        // A digest is a message about all the rows, and holds them in the outbox.
        if ((!rows.isEmpty() && unalerted.isEmpty())
                || (asked.postedDigest() && !isExplicit() && !asked.digestWasOverLimit())) {
            return judge(unalerted, row -> Optional.of(LEFT_ALONE), "");
        }
        Optional<Setback> fault = toolFault();
        if (fault.isPresent()) {
            if (fault.get().reason() == RunReason.TOOL_FAILED
                    && unrecovered().noneMatch(step -> ToolFault.of(step).equals(Optional.of(ToolFault.CUT_OFF)))) {
                throw new RunStopped(fault.get().withSpoiledReply());
            }
            return new Judgement(Map.of(), unalerted, fault.get());
        }
        if (isExplicit()) {
            return judge(
                    unalerted,
                    row -> PassOverTool.reasonFor(row, steps).map(reason -> "the model passed it over: " + reason),
                    "the model gave no verdict on ");
        }
        requireWhole(answer);
        if (failedToNotify() || gaveUpOnUnknownTool()) {
            return new Judgement(
                    Map.of(), unalerted, noVerdict("a call that may have been meant to tell people ended in an error"));
        }
        return judge(
                unalerted,
                row -> Optional.of(LEFT_ALONE).filter(reason -> !asked.hadTagRefused(row.subject())),
                "the model's alert had a tag that was refused, for ");
    }

    /** What to tell a model with explicit verdicts that has left rows out. */
    Optional<String> reminder() {
        List<Finding> open = unalerted().stream()
                .filter(row -> PassOverTool.reasonFor(row, steps).isEmpty())
                .toList();
        if (open.isEmpty() || toolFault().isPresent()) {
            return Optional.empty();
        }
        ObjectNode message =
                Json.object().put("reminder", "These rows have no verdict yet. Alert on each, or call pass_over.");
        return Optional.of(Json.write(message.set("watch_rows", AgentPrompts.shown(open))));
    }

    /** The failure of a tool that nothing later in the run has made up for. */
    Optional<Setback> toolFault() {
        return unrecovered().map(this::setbackOf).max(Comparator.comparing(Setback::outlook));
    }

    static Setback toolFailed(String tool, Tool.Effect effect, ToolFault fault, String why) {
        if (effect == Tool.Effect.IRREVERSIBLE && fault.mayHaveActed()) {
            return unknownOutcome(tool);
        }
        return Setback.of(
                        RunReason.TOOL_FAILED,
                        "tool " + tool + " failed" + (why.isEmpty() ? "" : ": " + why),
                        fault == ToolFault.THREW ? Setback.Outlook.UNCLEAR : Setback.Outlook.PASSES)
                .blaming(RunDependencies.tool(tool));
    }

    static Setback unknownOutcome(String tool) {
        String detail =
                "a call of " + tool + " threw or was cut off, and may have taken effect; a retry may make it again";
        return Setback.of(RunReason.TOOL_FAILED, detail, Setback.Outlook.NEEDS_PERSON)
                .blaming(RunDependencies.tool(tool));
    }

    private Setback setbackOf(StepRow failed) {
        ToolFault fault = ToolFault.of(failed).orElseThrow();
        return fault == ToolFault.NOT_APPROVED
                ? Setback.of(
                        RunReason.APPROVAL_EXPIRED,
                        "nobody decided on its call of " + failed.name(),
                        Setback.Outlook.NEEDS_PERSON)
                : toolFailed(failed.name(), effectOf(failed), fault, fault.remainderOf(failed));
    }

    private Stream<StepRow> unrecovered() {
        return errors().filter(step -> ToolFault.of(step).isPresent() && !isMadeUpFor(step, oneSubject));
    }

    /** With several subjects in hand, a call with other arguments may well be about another. */
    private boolean isMadeUpFor(StepRow failed, boolean byAnyArguments) {
        Stream<StepRow> later = steps.stream().filter(step -> step.number() > failed.number());
        Predicate<StepRow> worked = step ->
                step.kind() == Step.Kind.TOOL && !step.error() && step.name().equals(failed.name());
        return byAnyArguments
                ? later.dropWhile(step -> !step.isReply() && !step.input().equals(failed.input()))
                        .anyMatch(worked)
                : later.anyMatch(worked.and(step -> step.input().equals(failed.input())));
    }

    /** A call that tells people and ends in an error does not say which row it was for, so none is declined. */
    private boolean failedToNotify() {
        return asked.digestWasOverLimit()
                || errors().anyMatch(step ->
                        effectOf(step) == Tool.Effect.NOTIFIES && (!rows.isEmpty() || !isMadeUpFor(step, true)));
    }

    /** It may have meant to alert, under a name that it got wrong. */
    private boolean gaveUpOnUnknownTool() {
        return errors().filter(
                        step -> offered.stream().noneMatch(tool -> tool.name().equals(step.name())))
                .anyMatch(wrong -> steps.stream()
                        .noneMatch(step ->
                                step.number() > wrong.number() && step.kind() == Step.Kind.TOOL && !step.error()));
    }

    private Stream<StepRow> errors() {
        return steps.stream()
                .filter(step -> step.kind() == Step.Kind.TOOL && step.error() && !gate.wasRejected(step.key()));
    }

    private void requireWhole(String answer) {
        // Some models add nothing once their last call has said it all. One that can tell people may not have come to
        // that.
        boolean canNotify = offered.stream().anyMatch(tool -> tool.effect() == Tool.Effect.NOTIFIES);
        boolean saidByCall = rows.isEmpty()
                && steps.stream()
                        .filter(step -> step.kind() == Step.Kind.TOOL && !step.error())
                        .map(this::effectOf)
                        .anyMatch(effect -> canNotify ? effect == Tool.Effect.NOTIFIES : effect != Tool.Effect.NONE);
        if (answer.isBlank() && !saidByCall) {
            throw new RunStopped(RunReason.NO_VERDICT, "the model's answer was empty");
        }
        if (TextCalls.isIn(answer, offered)) {
            throw new RunStopped(RunReason.NO_VERDICT, "the model wrote a tool call as text, where nothing ran it");
        }
    }

    private static Judgement judge(
            List<Finding> unalerted, Function<Finding, Optional<String>> reasonToDecline, String ifOpen) {
        Map<Finding, String> declined = new LinkedHashMap<>();
        List<Finding> open = new ArrayList<>();
        unalerted.forEach(row ->
                reasonToDecline.apply(row).ifPresentOrElse(reason -> declined.put(row, reason), () -> open.add(row)));
        return new Judgement(
                declined,
                open,
                open.isEmpty() ? null : noVerdict(ifOpen + open.size() + (open.size() == 1 ? " row" : " rows")));
    }

    private static Setback noVerdict(String detail) {
        return Setback.usualFor(RunReason.NO_VERDICT, detail).orElseThrow();
    }

    private List<Finding> unalerted() {
        AgentTags tags = new AgentTags(agent);
        return rows.stream()
                .filter(row -> !asked.includes(row.subject(), tags.qualify(row.tag())))
                .toList();
    }

    private boolean isExplicit() {
        return agent.verdicts() == Verdicts.EXPLICIT && !rows.isEmpty();
    }

    private Tool.Effect effectOf(StepRow step) {
        return offered.stream()
                .filter(tool -> tool.name().equals(step.name()))
                .findFirst()
                .map(Tool::effect)
                .orElse(Tool.Effect.NONE);
    }
}
