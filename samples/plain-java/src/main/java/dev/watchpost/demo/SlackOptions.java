package dev.watchpost.demo;

import dev.watchpost.alert.Notifier;
import dev.watchpost.demo.output.Output;
import dev.watchpost.slack.SlackNotifier;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that says where Slack is. */
final class SlackOptions {
    static final String TOKEN = "WATCHPOST_SLACK_TOKEN";

    @Option(
            names = "--slack-url",
            paramLabel = "URL",
            description = "The base of Slack's API, ending in /api/. Alerts go to Slack when " + TOKEN + " is set.")
    private @Nullable String url;

    Optional<Notifier> slack(Environment environment, Output output) {
        Optional<String> token = environment.variable(TOKEN);
        if (token.isEmpty() && url != null) {
            output.notice(TOKEN + " is not set, so alerts go to the terminal and not to --slack-url.");
        }
        return token.map(SlackNotifier.builder()::token)
                .map(slack -> (url == null ? slack : slack.baseUrl(url)).build());
    }
}
