/** The {@code salesforce_account} tool. */
@NullMarked
package dev.watchpost.salesforce;

import org.jspecify.annotations.NullMarked;
