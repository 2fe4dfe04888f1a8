package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.Agent;
import dev.watchpost.alert.Notification;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Approvals;
import dev.watchpost.run.Run;
import dev.watchpost.store.Query;
import dev.watchpost.workflow.StepRun;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowFiles;
import dev.watchpost.workflow.WorkflowRun;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** What the tests of workflows and approvals share. */
abstract class WithCrews extends OnBothDatabases {
    /** The slugs of the {@link #worker}s that have run, in order. */
    final List<String> worked = new CopyOnWriteArrayList<>();

    static WorkflowDefinition workflow(String yaml) {
        return WorkflowFiles.parse("flow.yaml", "channel: \"#review\"\n" + yaml);
    }

    /** An agent that answers with what the function makes of its assignment. */
    Agent worker(String slug, Function<JsonNode, String> answer) {
        return inJava(agent(slug, ""), context -> {
            worked.add(slug);
            return answer.apply(context.input().path("workflow"));
        });
    }

    Agent worker(String slug) {
        return worker(slug, assignment -> slug + " " + assignment.path("round"));
    }

    Agent broken(String slug) {
        return worker(slug, assignment -> {
            throw new IllegalStateException("broken");
        });
    }

    Approvals approvals() {
        return test.runtime().approvals();
    }

    List<Approval> queue() {
        return approvals().list(Query.all().state(Approval.State.PENDING)).items();
    }

    Approval pending() {
        assertThat(queue()).hasSize(1);
        return queue().get(0);
    }

    void approve() {
        approvals().approve(pending().id(), "ana");
        test.clock().runDue();
    }

    void reject(String reason) {
        approvals().reject(pending().id(), "ana", reason);
        test.clock().runDue();
    }

    Run now(Run run) {
        return test.runtime().runs().get(run.id());
    }

    WorkflowRun progress(Run run) {
        return test.runtime().workflows().run(run.id());
    }

    List<String> timeline(Run run) {
        return progress(run).timeline().stream()
                .map(entry -> (entry.step() + (entry.role() == StepRun.Role.WORK ? "" : " " + entry.role()) + " "
                                + entry.outcome())
                        .toLowerCase(Locale.ROOT))
                .toList();
    }

    List<String> postedTo(String channel) {
        return test.notifier().posted().stream()
                .filter(message -> message.channel().equals(channel))
                .map(Notification::body)
                .toList();
    }
}
