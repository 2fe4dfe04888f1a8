package dev.watchpost.feedback;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;

/**
 * How many of an agent's rated alerts were useful. An alert counts once, however many people rated it. Immutable. Hosts
 * read these; they do not implement them.
 */
public interface Precision {

    /** The share of useful alerts, with its 95% Wilson interval. Hosts do not implement this. */
    interface Estimate {
        /** The share, from 0 to 1. */
        double value();

        /** Where the interval begins. */
        double low();

        /** Where it ends. */
        double high();
    }

    /** How many alerts were rated useful. */
    long useful();

    /** How many were rated not useful. */
    long notUseful();

    /** How many the estimate rests on. */
    default long rated() {
        return useful() + notUseful();
    }

    /** How many tickets were marked as missed. */
    long missed();

    /** Empty if too few alerts were rated, which today means fewer than ten. */
    Optional<Estimate> estimate();

    /**
     * What the model calls cost, divided by all the alerts raised times the estimate. Empty with no estimate or no
     * useful alert, if a model had no price, and for a tag, since one call serves several.
     */
    Optional<BigDecimal> costOfUsefulAlert();

    /** The same for each flag key that has feedback, in order. */
    Map<String, Precision> byTag();

    /** The same for each version of the agent that has feedback, oldest first. */
    Map<Integer, Precision> byVersion();
}
