package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.run.Approval;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunRequest;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Query;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Real workers on the system's clock. */
class WorkflowNodesTest extends WithCrews {
    private static final int RUNS = 12;

    @Test
    @Timeout(120)
    void twoNodesShareManyWorkflowsAndDoEachStepOnce() throws InterruptedException {
        BlockingQueue<Approval> asked = new LinkedBlockingQueue<>();
        try (AgentRuntime one = node(asked);
                AgentRuntime two = node(asked)) {
            one.start();
            two.start();
            IntStream.range(0, RUNS).forEach(i -> one.run(RunRequest.of("flow").withSubject(i % 4)));

            for (int i = 0; i < RUNS; i++) {
                Approval approval = asked.take();
                if (i % 3 == 0) {
                    two.runs().cancel(approval.runId(), "ana");
                } else {
                    two.approvals().approve(approval.id(), "ana");
                }
            }

            assertThat(one.awaitIdle(Duration.ofSeconds(60))).isTrue();
            assertThat(one.runs()
                            .list(Query.all().agent("flow").state(RunStatus.SUCCEEDED))
                            .items())
                    .hasSize(8);
        }
        assertThat(worked.stream().collect(Collectors.groupingBy(slug -> slug, Collectors.counting())))
                .isEqualTo(Map.of("a", 12L, "b", 12L, "c", 8L, "undo", 4L));
        assertThat(postedTo("#out")).hasSize(8);
    }

    private AgentRuntime node(BlockingQueue<Approval> asked) {
        return AgentRuntime.builder()
                .store(db == Db.SQLITE ? store : place.store())
                .notifier(test.notifier())
                .workers(3)
                .pollInterval(Duration.ofMillis(50))
                .agents(worker("a"), worker("b"), worker("c"), worker("undo"))
                .workflows(workflow("""
                        steps:
                          - {name: a, agent: a, compensate: undo}
                          - {name: b, agent: b, approval: true}
                          - {name: c, agent: c, destination: "#out"}
                        """))
                .listener(new RunListener() {
                    @Override
                    public void approvalChanged(Approval approval) {
                        if (approval.state() == Approval.State.PENDING) {
                            asked.add(approval);
                        }
                    }
                })
                .build();
    }
}
