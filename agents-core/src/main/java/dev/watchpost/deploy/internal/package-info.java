/** The store's current release, and bringing each tenant up to it. Start reading at {@code Deployer}. */
@NullMarked
package dev.watchpost.deploy.internal;

import org.jspecify.annotations.NullMarked;
