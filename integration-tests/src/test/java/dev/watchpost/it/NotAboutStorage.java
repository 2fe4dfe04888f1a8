package dev.watchpost.it;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a subclass of {@link OnBothDatabases} that runs on PostgreSQL only with the slow tests. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@interface NotAboutStorage {}
