/** What every endpoint is written with: its route, its request, its JSON and its errors. */
@NullMarked
package dev.watchpost.web.console.internal.http;

import org.jspecify.annotations.NullMarked;
