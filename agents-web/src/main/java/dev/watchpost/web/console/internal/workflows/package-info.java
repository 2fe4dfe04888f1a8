/** The endpoints for workflows and approvals. */
@NullMarked
package dev.watchpost.web.console.internal.workflows;

import org.jspecify.annotations.NullMarked;
