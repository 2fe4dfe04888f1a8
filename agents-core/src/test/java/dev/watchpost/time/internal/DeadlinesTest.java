package dev.watchpost.time.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.watchpost.time.SimulatedClock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DeadlinesTest {
    private static final Duration AMPLE = Duration.ofMinutes(1);

    private final Deadlines deadlines = new Timekeeper(InstantSource.system()).deadlines();

    /** Joining it ignores interrupts, as a read from a socket does. */
    private final CompletableFuture<String> answer = new CompletableFuture<>();

    @AfterEach
    void freeTheThreads() {
        answer.complete("");
        deadlines.stop();
    }

    private CallFailed hang(String scope) {
        return catchThrowableOfType(
                CallFailed.class, () -> deadlines.call("the crm", scope, Duration.ofMillis(1), answer::join));
    }

    @Test
    void aCalleeThatHoldsTooManyThreadsIsNotCalledUntilTheyComeBack() throws InterruptedException {
        List<Call<?>> left = new ArrayList<>();
        for (int i = 0; i < 32; i++) {
            left.add(hang("acme").abandoned().orElseThrow());
        }

        assertThat(hang("acme").wasMade()).isFalse();
        assertThat(deadlines.abandonedThreads()).isEqualTo(32);
        assertThat(deadlines.call("the crm", "globex", AMPLE, () -> "fine")).isEqualTo("fine");

        answer.complete("late");
        for (Call<?> call : left) {
            assertThat(call.await(AMPLE)).isTrue();
            assertThat(call.result()).isEqualTo("late");
        }
        assertThat(deadlines.abandonedThreads()).isZero();
        assertThat(deadlines.call("the crm", "acme", AMPLE, () -> "fine")).isEqualTo("fine");
    }

    @Test
    void whenManyCalleesHangEachFurtherOneHoldsOneThread() {
        for (int i = 0; i < 256; i++) {
            deadlines.start("the crm", "tenant " + i, answer::join).abandon();
        }

        assertThat(hang("acme").wasMade()).isTrue();
        assertThat(hang("acme").wasMade()).isFalse();
    }

    @Test
    void aCallWithinACallStaysOnItsThread() {
        assertThat(deadlines.call(
                        "the run",
                        "",
                        AMPLE,
                        () -> Thread.currentThread() == deadlines.call("the tool", "", AMPLE, Thread::currentThread)))
                .isTrue();
    }

    @Test
    void anErrorOrANullIsAFailureWhoseReasonQuotesNothing() {
        assertThatThrownBy(() -> deadlines.run("the crm", "", AMPLE, () -> {
                    throw new NoClassDefFoundError("hunter2");
                }))
                .isInstanceOf(CallFailed.class)
                .hasMessage("the crm threw java.lang.NoClassDefFoundError");
        assertThatThrownBy(() -> deadlines.call("the crm", "", AMPLE, () -> null))
                .isInstanceOf(CallFailed.class);
    }

    @Test
    void onASimulatedClockACallStaysOnTheCallersThread() {
        Deadlines simulated = new Timekeeper(SimulatedClock.at(Instant.EPOCH)).deadlines();

        assertThat(simulated.call("the crm", "", AMPLE, Thread::currentThread)).isSameAs(Thread.currentThread());
    }
}
