package dev.watchpost.it.simulation;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.alert.Notification;
import java.util.List;
import java.util.function.Predicate;

/**
 * One strand of what a seed makes happen. To bring a feature into the simulation, write one and add it to the end of
 * {@link Simulation#STORYLINES}. Its constructor gets the world and dice of its own, and fills the agenda.
 */
interface Storyline {
    /** How many messages of some description people must have got in the end. */
    record Demand(String what, Predicate<Notification> matches, int least, int most) {}

    /** Adds to the settings of a node, each time that it starts. */
    default void configure(RuntimeBuilder builder, Node node) {}

    /** Lets more time pass, if its work rightly takes longer than the rest. */
    default void settle() {}

    /** Every alert and artifact that is posted must match a demand of some storyline. */
    default List<Demand> demands() {
        return List.of();
    }

    /** Whatever else is wrong once the faults have ended and the work has settled, before an operator steps in. */
    default List<String> violations() {
        return List.of();
    }

    /** Plays on after the oracle has found nothing wrong, and says what is wrong then. */
    default List<String> epilogue() {
        return List.of();
    }
}
