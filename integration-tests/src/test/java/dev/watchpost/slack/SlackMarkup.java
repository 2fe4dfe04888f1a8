package dev.watchpost.slack;

import dev.watchpost.slack.internal.markdown.Digests;
import dev.watchpost.slack.internal.markdown.Mrkdwn;
import java.util.List;

/** Opens the package-private conversion of Markdown to the tests of bad input. */
public final class SlackMarkup {
    private SlackMarkup() {}

    /** The texts of the section blocks of each message that a digest becomes. */
    public static List<List<String>> messages(String markdown, int maxBody) {
        return Digests.split(markdown, maxBody).stream().map(Mrkdwn::sections).toList();
    }
}
