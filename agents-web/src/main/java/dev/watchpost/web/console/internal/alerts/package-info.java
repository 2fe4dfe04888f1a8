/** The endpoints for the outbox, for what people do about alerts, and for why an event did or did not alert. */
@NullMarked
package dev.watchpost.web.console.internal.alerts;

import org.jspecify.annotations.NullMarked;
