package dev.watchpost.benchmarks;

import java.util.Map;
import org.openjdk.jmh.runner.RunnerException;

/** Benchmarks that are run together under one name. */
@FunctionalInterface
interface Suite {
    /** Checks that Watchpost and its peers give the same answers, then measures, and gives the figures by their ids. */
    Map<String, Double> measure(Jmh jmh) throws RunnerException;
}
