/** What the webhook sources of several modules share. Not part of the API. */
@NullMarked
package dev.watchpost.webhook.internal;

import org.jspecify.annotations.NullMarked;
