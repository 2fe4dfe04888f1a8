/** The {@code send_email} tool, by SMTP. */
@NullMarked
package dev.watchpost.mail;

import org.jspecify.annotations.NullMarked;
