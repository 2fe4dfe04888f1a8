/** What model calls cost, how much they may, and the record of each. Amounts are in the currency of the host's prices. */
@NullMarked
package dev.watchpost.spend;

import org.jspecify.annotations.NullMarked;
