package dev.watchpost.it.simulation;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/** A seed's choices. */
record Dice(SplittableRandom random) {
    /** Dice whose throws do not disturb these. */
    Dice split() {
        return new Dice(random.split());
    }

    boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    int from(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    @SafeVarargs
    final <T> T pick(T... options) {
        return options[random.nextInt(options.length)];
    }

    <T> T pickOf(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    /** As likely to be seconds as minutes, or minutes as hours. */
    Duration upTo(Duration longest) {
        return Duration.ofSeconds(Math.round(Math.pow((double) longest.toSeconds(), random.nextDouble())));
    }

    Instant between(Instant from, Instant until) {
        return from.plusSeconds(random.nextLong(Duration.between(from, until).toSeconds() + 1));
    }
}
