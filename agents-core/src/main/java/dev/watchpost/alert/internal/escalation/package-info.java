/** Tells somebody else of an alert that finds no owner. Not part of the API. */
@NullMarked
package dev.watchpost.alert.internal.escalation;

import org.jspecify.annotations.NullMarked;
