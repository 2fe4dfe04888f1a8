/** Posts notifications to Slack, and reads Slack's events and button presses. */
@NullMarked
package dev.watchpost.slack;

import org.jspecify.annotations.NullMarked;
