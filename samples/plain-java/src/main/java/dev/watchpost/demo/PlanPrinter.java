package dev.watchpost.demo;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.demo.output.Output;
import dev.watchpost.deploy.DeployPlan;
import java.util.List;
import java.util.Locale;

/** Prints what a deploy would do. */
record PlanPrinter(Output output) {
    void print(DeployPlan plan) {
        plan.heldBack().ifPresent(why -> output.notice("These files would not be deployed: " + why + "."));
        if (plan.changes().isEmpty()) {
            output.notice("These files would change nothing in the state.");
        }
        plan.changes().forEach(change -> output.result(line(change), change.describe()));
    }

    private static ObjectNode line(DeployPlan.Change change) {
        ObjectNode line = Output.line("change")
                .put("tenant", change.tenant())
                .put("kind", change.kind())
                .put("slug", change.slug())
                .put("action", change.action().name().toLowerCase(Locale.ROOT));
        change.renamedFrom().ifPresent(old -> line.put("renamedFrom", old));
        add(line.putArray("fields"), change.fields());
        add(line.putArray("overwritten"), change.overwritten());
        add(line.putArray("held"), change.held());
        ArrayNode backlog = line.putArray("backlog");
        change.backlog()
                .forEach(query -> backlog.addObject()
                        .put("tag", query.tag())
                        .put("subjects", query.subjects())
                        .put("baselined", query.baselined())
                        .put("problem", query.problem().orElse(null)));
        return line;
    }

    private static void add(ArrayNode list, List<DeployPlan.Field> fields) {
        fields.forEach(field -> list.addObject()
                .put("path", field.path())
                .<ObjectNode>set("before", field.before().orElse(null))
                .set("after", field.after().orElse(null)));
    }
}
