/** The endpoints that sum up: the overview of a tenant, and backtests. */
@NullMarked
package dev.watchpost.web.console.internal.reports;

import org.jspecify.annotations.NullMarked;
