/** Watchpost over HTTP: handlers that know no framework, and the two ways to mount them. */
@NullMarked
package dev.watchpost.web;

import org.jspecify.annotations.NullMarked;
