/**
 * Runs untrusted SQL on the host's database. {@code SqlGuard} lets through one SELECT over the allowed views, a {@code
 * Sandbox} makes the connection read-only and limited, and {@code QueryRunner} takes a query through both.
 */
@NullMarked
package dev.watchpost.tools.internal.sql;

import org.jspecify.annotations.NullMarked;
