package dev.watchpost.dispatch.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.trigger.Event;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GroupCommitTest {
    private final List<List<String>> commits = new CopyOnWriteArrayList<>();
    private final CountDownLatch storing = new CountDownLatch(1);
    private final Semaphore firstMayEnd = new Semaphore(0);

    private final GroupCommit group = new GroupCommit(events -> {
        List<String> ids = events.stream().map(EventRow::id).toList();
        if (ids.contains("first")) {
            storing.countDown();
            firstMayEnd.acquireUninterruptibly();
        }
        if (ids.contains("bad")) {
            throw new IllegalStateException("bad");
        }
        commits.add(ids);
        return ids.stream().map(id -> !id.startsWith("old")).toList();
    });

    /** Returns once the caller waits, for the store or for its turn. */
    private Future<List<Boolean>> publish(String... ids) {
        FutureTask<List<Boolean>> call = new FutureTask<>(() -> group.publish(Stream.of(ids)
                .map(id -> EventRow.of("acme", Event.of("noted", Map.of()).withId(id), Instant.EPOCH))
                .toList()));
        Thread thread = new Thread(call);
        thread.start();
        while (LockSupport.getBlocker(thread) == null) {
            Thread.onSpinWait();
        }
        return call;
    }

    @Test
    void thoseWhoWaitShareACommitAndEachGetsItsOwnAnswers() throws Exception {
        Future<List<Boolean>> first = publish("first");
        storing.await();
        Future<List<Boolean>> second = publish("a", "old");
        Future<List<Boolean>> third = publish("b");

        firstMayEnd.release();

        assertThat(List.of(first.get(), second.get(), third.get()))
                .containsExactly(List.of(true), List.of(true, false), List.of(true));
        assertThat(commits).containsExactly(List.of("first"), List.of("a", "old", "b"));
    }

    @Test
    void oneCallersFaultFailsAllOfItsEventsAndNobodyElses() throws Exception {
        Future<List<Boolean>> first = publish("first");
        storing.await();
        Future<List<Boolean>> faulty = publish("a", "bad");
        Future<List<Boolean>> sound = publish("b");

        firstMayEnd.release();

        assertThat(first.get()).containsExactly(true);
        assertThatThrownBy(faulty::get).hasRootCauseMessage("bad");
        assertThat(sound.get()).containsExactly(true);
        assertThat(commits).containsExactly(List.of("first"), List.of("b"));
    }
}
