/** Reports runs, model calls, tool calls and alerts to OpenTelemetry. */
@NullMarked
package dev.watchpost.opentelemetry;

import org.jspecify.annotations.NullMarked;
