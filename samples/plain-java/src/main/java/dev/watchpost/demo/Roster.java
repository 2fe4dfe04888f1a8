package dev.watchpost.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.Autonomy;
import dev.watchpost.demo.output.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Decides how each agent can run in the demo, and says so. */
final class Roster {
    /** Tools that ship with Watchpost, for services that the demo is not connected to. */
    private static final Set<String> UNCONNECTED = Set.of("salesforce_account", "send_email");

    /** Fields that {@code model: none} refuses. */
    private static final Set<String> MODEL_ONLY = Set.of("fallback_model", "autonomy");

    private Roster() {}

    /** The agents that can run, each in the form in which it can. */
    static List<AgentDefinition> runnable(List<AgentDefinition> agents, boolean hasModel, Output output) {
        var runnable = new ArrayList<AgentDefinition>();
        var slugsByRemark = new TreeMap<String, List<String>>();
        for (AgentDefinition agent : agents) {
            String remark = null;
            List<String> lacking =
                    agent.tools().stream().filter(UNCONNECTED::contains).toList();
            if (agent.status() == AgentStatus.PAUSED) {
                remark = "Skipped, being paused";
            } else if (!hasModel && agent.usesModel() && canRunDirect(agent)) {
                remark = "No --model, so these run direct, with an alert for each row of a watch query"
                        + (agent.autonomy() == Autonomy.AUTONOMOUS ? "" : ", which waits for no approval");
                runnable.add(direct(agent));
            } else if (!hasModel && agent.usesModel()) {
                remark = "Skipped, for lack of --model";
            } else if (!lacking.isEmpty()) {
                remark = "Skipped, since the demo has no service behind " + String.join(" or ", lacking);
            } else {
                runnable.add(agent);
            }
            if (remark != null) {
                slugsByRemark.computeIfAbsent(remark, key -> new ArrayList<>()).add(agent.slug());
            }
        }
        slugsByRemark.forEach((remark, slugs) -> output.notice(remark + ": " + String.join(", ", slugs) + "."));
        return runnable;
    }

    /** The agent without the tools that the demo lacks, so that the rest of it can be checked. */
    static AgentDefinition withoutUnconnectedTools(AgentDefinition agent) {
        return agent.toBuilder()
                .tools(agent.tools().stream()
                        .filter(tool -> !UNCONNECTED.contains(tool))
                        .toList())
                .build();
    }

    private static boolean canRunDirect(AgentDefinition agent) {
        return agent.channel().isPresent()
                && !agent.watch().isEmpty()
                && agent.watch().stream().allMatch(query -> query.title().isPresent());
    }

    private static AgentDefinition direct(AgentDefinition agent) {
        ObjectNode json = withoutUnconnectedTools(agent).toJson().put("model", "none");
        json.remove(MODEL_ONLY);
        // A model may make up tags. A direct agent must declare each that its rules name.
        if (agent.flags().isEmpty()) {
            tagsOfRules(agent.alerts()).forEach(json.putArray("flags")::add);
        }
        return AgentDefinition.fromJson(json);
    }

    private static Set<String> tagsOfRules(JsonNode alerts) {
        var tags = new TreeSet<String>();
        alerts.path("channels").fieldNames().forEachRemaining(tags::add);
        alerts.path("escalate").forEach(rule -> rule.path("tags").forEach(tag -> tags.add(tag.asText())));
        return tags;
    }
}
