package dev.watchpost.benchmarks;

import java.util.Map;

/** Benchmarks that are run together under one name. */
@FunctionalInterface
interface Suite {
    /** Checks that Watchpost and its peers give the same answers, then measures, and gives the figures by their ids. */
    Map<String, Figure> measure(Jmh jmh) throws Exception;
}
