/** Who has already been told about what: the tags behind "alert once". */
@NullMarked
package dev.watchpost.ledger;

import org.jspecify.annotations.NullMarked;
