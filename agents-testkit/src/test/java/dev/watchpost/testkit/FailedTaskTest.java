package dev.watchpost.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Workers;
import dev.watchpost.testsupport.Logs;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class FailedTaskTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @Test
    @Timeout(60)
    void whatATaskThrowsIsLoggedWithoutItsMessage() throws Exception {
        InstantSource clock = InstantSource.system();
        Storage storage = (Storage) JdbcStore.temporary();
        CountDownLatch tried = new CountDownLatch(1);
        storage.open(clock, MINUTE);
        storage.write(tx -> tx.schedule(Task.Kind.DELIVER, "acme", "alert", clock.instant()));

        String log = Logs.during(() -> {
            Workers workers =
                    storage.startWorkers(new Workers.Options(1, Duration.ofMillis(50), MINUTE, MINUTE), clock, task -> {
                        tried.countDown();
                        throw new IllegalStateException("the ledger refused hunter2");
                    });
            try {
                tried.await();
            } finally {
                workers.stop();
                storage.release();
            }
        });

        assertThat(log).contains("IllegalStateException").doesNotContain("hunter2");
    }
}
