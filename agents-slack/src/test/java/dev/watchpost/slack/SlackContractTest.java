package dev.watchpost.slack;

import dev.watchpost.alert.Notifier;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.NotifierContract;
import dev.watchpost.testkit.SlackMessage;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

class SlackContractTest extends NotifierContract {
    private final LoopbackSlack slack = LoopbackSlack.start();

    SlackContractTest() {
        slack.addChannel("#alerts");
    }

    @AfterEach
    void stop() {
        slack.close();
    }

    @Override
    protected String serviceUrl() {
        return slack.baseUrl();
    }

    @Override
    protected Notifier newNotifier(String url, Duration timeout) {
        return SlackNotifier.builder()
                .token(LoopbackSlack.TOKEN)
                .baseUrl(url)
                .callTimeout(timeout)
                .build();
    }

    @Override
    protected String channel() {
        return "#alerts";
    }

    @Override
    protected String secret() {
        return LoopbackSlack.TOKEN;
    }

    @Override
    protected List<String> shown() {
        return slack.messages().stream().map(SlackMessage::title).toList();
    }
}
