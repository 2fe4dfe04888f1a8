/** What the tests of several modules share. */
@NullMarked
package dev.watchpost.testsupport;

import org.jspecify.annotations.NullMarked;
