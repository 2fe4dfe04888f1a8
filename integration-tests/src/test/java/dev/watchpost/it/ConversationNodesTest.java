package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentVersion;
import dev.watchpost.agent.Autonomy;
import dev.watchpost.conversation.Reply;
import dev.watchpost.model.ChatModel;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Turns on real threads and the system's clock, over several nodes. */
@Timeout(60)
class ConversationNodesTest extends Conversing {
    private final List<AgentRuntime> nodes = new ArrayList<>();
    private final ExecutorService callers = Executors.newCachedThreadPool();
    private final CountDownLatch thinking = new CountDownLatch(1);
    private final CountDownLatch mayAnswer = new CountDownLatch(1);
    private final ScriptedModel transcriber =
            ScriptedModel.reacting(turn -> say("heard " + words(turn.request()).size()));

    /** Holds the message "slow" until the test lets it go. */
    private final ChatModel slow = request -> {
        if (words(request).equals(List.of("slow"))) {
            thinking.countDown();
            try {
                mayAnswer.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException(e);
            }
        }
        return transcriber.chat(request);
    };

    private AgentRuntime node(ChatModel model, int workers) {
        RuntimeBuilder builder = AgentRuntime.builder()
                .store(place.store())
                .notifier(test.notifier())
                .workers(workers)
                .pollInterval(Duration.ofMillis(50))
                .lease(Duration.ofSeconds(4))
                .drainTime(Duration.ofMillis(300));
        configure(builder, model);
        AgentRuntime node = builder.build();
        nodes.add(node);
        node.start();
        return node;
    }

    @AfterEach
    void stop() {
        callers.shutdownNow();
        nodes.forEach(AgentRuntime::close);
    }

    @Test
    void aContactsTurnsWaitForOneAnotherAndNobodyElseDoes() throws Exception {
        AgentRuntime a = node(slow, 2);
        AgentRuntime b = node(slow, 2);
        Future<Reply> first = callers.submit(() -> a.converse(from(ADA, "slow")));
        thinking.await();
        Future<Reply> second = callers.submit(() -> b.converse(from(ADA, "second")));
        awaitWaiting(1);
        Future<Reply> third = callers.submit(() -> a.converse(from(ADA, "third")));
        awaitWaiting(2);

        assertThat(b.converse(from(BO, "hi")).text()).isEqualTo("heard 1");
        mayAnswer.countDown();

        assertThat(List.of(first.get(), second.get(), third.get()))
                .extracting(Reply::text)
                .containsExactly("heard 1", "heard 3", "heard 5");
        assertThat(words(transcriber.lastTurn().request()))
                .containsExactly("slow", "heard 1", "second", "heard 3", "third");
    }

    @Test
    void aMessageThatReachesEveryNodeAtOnceIsAnsweredOnce() throws Exception {
        List<AgentRuntime> both = List.of(node(transcriber, 2), node(transcriber, 2));
        List<Callable<Reply>> deliveries = IntStream.range(0, 6)
                .<Callable<Reply>>mapToObj(
                        i -> () -> both.get(i % 2).converse(from(ADA, "hi").withId("m1")))
                .toList();

        List<Reply> replies = new ArrayList<>();
        for (Future<Reply> reply : callers.invokeAll(deliveries)) {
            replies.add(reply.get());
        }

        assertThat(replies).extracting(Reply::text).containsOnly("heard 1");
        assertThat(replies).filteredOn(reply -> !reply.redelivered()).hasSize(1);
        assertThat(transcriber.calls()).isEqualTo(1);
    }

    @Test
    void anotherNodeFinishesATurnUnderTheDocumentThatItBeganWith() throws Exception {
        AgentRuntime front = node(transcriber, 0);
        AgentRuntime stopping = node(slow, 1);
        Future<Reply> reply = callers.submit(() -> front.converse(from(ADA, "slow")));
        thinking.await();

        edit(front, document -> document.withObject("/company").put("goal", "A later goal."));
        stopping.close();
        node(transcriber, 1);

        assertThat(reply.get().text()).isEqualTo("heard 1");
        assertThat(reply.get().run().labels()).containsEntry("behaviour_version", "0");
        assertThat(transcriber.lastTurn().system()).doesNotContain("A later goal.");
    }

    @Test
    void aTurnThatWaitsForApprovalHoldsBackTheContactsNextOne() throws Exception {
        AgentRuntime node =
                node(ScriptedModel.of(call("price", Map.of("name", "tea")), say("first"), say("second")), 2);
        AgentVersion stored = node.agents().get(AGENT);
        node.agents()
                .save(
                        stored.definition().toBuilder()
                                .autonomy(Autonomy.REVIEW_EXTERNAL)
                                .build(),
                        stored.version(),
                        "olivia");
        Future<Reply> first = callers.submit(() -> node.converse(from(ADA, "How much is tea?")));
        awaitRows("wp_approvals", 1);
        Future<Reply> second = callers.submit(() -> node.converse(from(ADA, "Hello?")));
        awaitWaiting(1);

        node.approvals()
                .approve(node.approvals().list(Query.all()).items().get(0).id(), "olivia");

        assertThat(List.of(first.get(), second.get())).extracting(Reply::text).containsExactly("first", "second");
    }

    private void awaitWaiting(int turns) {
        awaitRows("wp_runs WHERE gate = 'lane'", turns);
    }

    private void awaitRows(String from, int count) {
        assertThat(new Timekeeper(InstantSource.system())
                        .await(Duration.ofSeconds(30), () -> place.count(from) == count))
                .isTrue();
    }
}
