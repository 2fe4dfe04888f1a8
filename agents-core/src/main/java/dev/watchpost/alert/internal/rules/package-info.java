/** What an agent's file says about its alerts. Not part of the API. */
@NullMarked
package dev.watchpost.alert.internal.rules;

import org.jspecify.annotations.NullMarked;
