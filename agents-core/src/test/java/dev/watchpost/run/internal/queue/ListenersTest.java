package dev.watchpost.run.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.alert.Alert;
import dev.watchpost.run.RunListener;
import dev.watchpost.testsupport.Logs;
import dev.watchpost.time.internal.Timekeeper;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.Test;

class ListenersTest {
    @Test
    void whatAListenerThrowsIsLoggedWithoutItsMessage() throws Exception {
        RunListener broken = new RunListener() {
            @Override
            public void alertSettled(Alert alert) {
                throw new IllegalStateException("hunter2");
            }
        };

        assertThat(Logs.during(() -> new Listeners(null, new Timekeeper(InstantSource.system()), List.of(broken), null)
                        .alertSettled(null)))
                .contains("IllegalStateException")
                .doesNotContain("hunter2");
    }
}
