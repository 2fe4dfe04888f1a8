/** Turns Markdown into Slack's mrkdwn, and divides it to fit Slack's limits. Not part of the API. */
@NullMarked
package dev.watchpost.slack.internal.markdown;

import org.jspecify.annotations.NullMarked;
