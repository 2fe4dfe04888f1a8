package dev.watchpost.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.tool.Tool;
import dev.watchpost.trigger.Event;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** What an outage leaves on the page of owed work. It needs a runtime of its own, whose notifier and data fail. */
class OutageBrowserTest extends BrowserTest {
    @Test
    void anOpenBreakerShowsAndARefusedMessageIsResent() throws Exception {
        WatchSource data = new WatchSource() {
            @Override
            public List<Tool> tools() {
                return List.of();
            }

            @Override
            public void check(String sql) {}

            @Override
            public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
                if (request.subject().isPresent()) {
                    throw new UncheckedIOException(new ConnectException("refused"));
                }
                assertThat(receiver.test(Json.object().put("subject", 7))).isTrue();
            }
        };
        notifier.rejectNext("not_in_channel");
        start(builder -> builder.data(data)
                .agents(DeskBrowserTest.watcher(DeskBrowserTest.OPEN_TICKETS)
                        .triggers(Trigger.event("changed"))
                        .build()));
        runtime.run("watcher");
        until("the refusal", () -> runtime.operations().workload().undeliveredMessages() == 1);
        List.of("1", "2", "3")
                .forEach(
                        subject -> runtime.publish(Event.of("changed", Map.of()).withSubject(subject)));

        open("/work/undelivered");
        see("Open breakers", "The agents' data", "Waiting (3)", "Ticket 7 waits");
        press("Resend all");
        press("Resend all");
        until(
                "the alert",
                () -> notifier.posted().stream()
                        .anyMatch(posted -> posted.title().equals("Ticket 7 waits")));
    }
}
