/** Notifiers for PagerDuty and for signed webhooks. */
@NullMarked
package dev.watchpost.notifiers;

import org.jspecify.annotations.NullMarked;
