package dev.watchpost.agent;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.internal.rules.AlertRules;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import dev.watchpost.trigger.EventTrigger;
import dev.watchpost.trigger.Trigger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The rules that span several fields of a definition. Each problem is noted at the field to change. */
final class AgentRules {
    private static final String ALERT_TOOL = "alert_conversation";

    private AgentRules() {}

    static void check(AgentDefinition agent, Fields fields) {
        if (!agent.usesModel()) {
            if (fields.get("watch").list().isEmpty()) {
                fields.get("model").problem("'none' needs watch queries, or the agent would have nothing to do");
            }
            if (agent.autonomy() != Autonomy.AUTONOMOUS) {
                fields.get("autonomy")
                        .problem("has no use with 'model: none', whose alerts are never held for approval");
            }
            if (agent.fallbackModel().isPresent()) {
                fields.get("fallback_model").problem("has no use with 'model: none'");
            }
        }
        if (agent.verdicts() == Verdicts.EXPLICIT && fields.get("watch").list().isEmpty()) {
            fields.get("verdicts").problem("'explicit' needs watch queries, whose rows the verdicts are on");
        }
        if (agent.outputKind().isEmpty()
                && (agent.destination().isPresent() || agent.outputSchema().isPresent())) {
            fields.get("output_kind")
                    .problem("is required with a destination or output_schema, as in output_kind: triage_note");
        }
        if (agent.channel().isEmpty() && (!agent.usesModel() || agent.tools().contains(ALERT_TOOL))) {
            fields.get("channel").problem("is required for an agent that alerts, as in channel: \"#alerts\"");
        }
    }

    /** The watch queries that can be read, checked against one another and the way in which the agent runs. */
    static List<WatchQuery> readWatch(Value list, String slug, boolean usesModel, List<Trigger> triggers) {
        boolean onEvents = triggers.stream().anyMatch(EventTrigger.class::isInstance);
        Map<String, WatchQuery> byTag = new LinkedHashMap<>();
        for (Value item : list.list()) {
            Fields fields = item.fields();
            WatchQuery query = WatchQuery.read(fields, slug);
            if (query == null) {
                continue;
            }
            if (byTag.putIfAbsent(query.tag(), query) != null) {
                fields.get("tag").problem("an earlier watch query also has the tag '" + query.tag() + "'");
            }
            if (!usesModel
                    && !fields.get("title").json().isContainerNode()
                    && query.title().isEmpty()) {
                fields.get("title").problem("is required with 'model: none', since no model will write one");
            }
            if (query.limitsRows()
                    && (query.rearm().when() == Rearm.When.WHEN_CLEAR
                            || !query.pendingFor().isZero())) {
                fields.get("sql")
                        .problem("must not end in LIMIT or FETCH with 'for' or 'rearm: when_clear', since a row "
                                + "that it cuts off would seem to have left; set limits.alerts instead");
            }
            if (onEvents && !query.narrowsToSubject()) {
                fields.get("sql")
                        .problem("needs {{subject column}} in its WHERE clause, as in {{subject c.id}}, "
                                + "or every event would scan every subject");
            }
        }
        return List.copyOf(byTag.values());
    }

    /** The {@code alerts} block, in which a tag that the agent could never use is taken for a slip. */
    static ObjectNode readAlerts(
            Value block, String slug, List<String> flags, List<WatchQuery> watch, boolean usesModel) {
        Set<String> known = new TreeSet<>(flags);
        watch.forEach(query -> known.add(query.tag()));
        boolean anyFlag = usesModel && flags.isEmpty();
        AlertRules rules = new AlertRules(block.fields(), tag -> {
            String flag = FlagKeys.bare(tag, slug);
            if (!anyFlag && !known.contains(flag)) {
                throw new InvalidInputException(
                        "tag", "the agent has no tag " + Spelling.quote(flag) + "; " + Spelling.advice(flag, known));
            }
            return flag;
        });
        if (rules.baseline() && watch.isEmpty()) {
            block.fields().get("baseline").problem("needs watch queries, whose rows are the backlog");
        }
        return rules.toJson();
    }
}
