/** Fakes, a hand-cranked runtime and contract suites, for testing agents and adapters. */
@NullMarked
package dev.watchpost.testkit;

import org.jspecify.annotations.NullMarked;
