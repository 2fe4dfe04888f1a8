package dev.watchpost.demo.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.watchpost.alert.Notification;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class OutputTest {
    private static final String HOSTILE = "a\u001b[2J\u009b\u202e\r\nb";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final Notification alert = Notification.builder(Notification.Kind.ALERT, "id", "default", "#desk")
            .subject("7")
            .tag("watcher/late")
            .title(HOSTILE)
            .body(HOSTILE)
            .build();

    @Test
    void ticketTextCannotSteerTheTerminalOrPassForALineOfItsOwn() {
        output(false).delivered(alert);

        assertThat(out)
                .hasToString("#desk  7  a\uFFFD[2J\uFFFD\uFFFD b  [watcher/late]\n    a\uFFFD[2J\uFFFD\uFFFD\n    b\n");
    }

    @Test
    void jsonKeepsTheTextAndEscapesIt() throws IOException {
        output(true).delivered(alert);

        assertThat(out.toString()).matches("[ -~]+\n");
        assertThat(new ObjectMapper().readTree(out.toString()).get("title").asText())
                .isEqualTo(HOSTILE);
    }

    @Test
    void noticesStayOffStandardOutput() {
        Output output = output(true);
        output.delivered(Notification.builder(Notification.Kind.NOTICE, "id", "default", "#desk")
                .title("3 wait")
                .build());
        output.summary(new Summary(0, 2, 0, 0, 1, 0, 0));

        assertThat(err).hasToString("#desk  3 wait\n");
        assertThat(out).hasToString("""
                {"type":"summary","events":0,"runs":2,"modelRuns":0,"modelCalls":0,"alerts":1,"failedRuns":0,"failedAlerts":0}
                """);
    }

    private Output output(boolean json) {
        return new Output(new PrintWriter(out), new PrintWriter(err), json, false);
    }
}
