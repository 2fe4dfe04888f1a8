/** Work that is handed to a durable engine on PostgreSQL, from the call that submits it to its end. */
@NullMarked
package dev.watchpost.benchmarks.pipeline;

import org.jspecify.annotations.NullMarked;
