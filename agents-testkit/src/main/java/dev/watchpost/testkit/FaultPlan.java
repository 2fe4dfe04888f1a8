package dev.watchpost.testkit;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.testkit.Faults.Kind;
import dev.watchpost.testkit.Faults.Port;
import dev.watchpost.testkit.Faults.Spell;
import dev.watchpost.testkit.Faults.Strike;
import dev.watchpost.time.SimulatedClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Decides which calls of {@link Faults} fail, and how they do at a port that has no ways of its own. */
final class FaultPlan {
    /** One call of the real part. */
    @FunctionalInterface
    interface Call<T extends @Nullable Object, E extends Throwable> {
        T make() throws E;
    }

    record Planned(Port port, Kind kind, Instant from, Instant until, double share) implements Spell {
        Planned {
            if (!until.isAfter(from)) {
                throw new InvalidInputException("length", "must be more than nothing");
            }
            if (!(share > 0 && share <= 1)) {
                throw new InvalidInputException("share", "must be above 0, and at most 1");
            }
        }
    }

    private record Struck(Instant at, Spell spell, String call) implements Strike {}

    private static final Set<Kind> ALL_KINDS = EnumSet.allOf(Kind.class);

    private final InstantSource clock;
    private final SplittableRandom random;
    private final List<Spell> spells = new ArrayList<>();
    private final List<Strike> strikes = new ArrayList<>();
    private volatile Duration hang = Duration.ofMinutes(11);

    FaultPlan(InstantSource clock, long seed) {
        this.clock = clock;
        this.random = new SplittableRandom(seed);
    }

    synchronized void add(Spell spell) {
        spells.add(spell);
    }

    /** Draws the lengths, and then shares the rest of the time out among the gaps, so that the part is exact. */
    synchronized void scatter(Spell within, double partOfTime, Duration longest) {
        long whole = Duration.between(within.from(), within.until()).toMillis();
        long down = Math.round(whole * partOfTime);
        List<Long> lengths = new ArrayList<>();
        for (long left = down; left > 0; left -= lengths.get(lengths.size() - 1)) {
            lengths.add(Math.min(left, 1 + random.nextLong(longest.toMillis())));
        }
        double[] upBefore = DoubleStream.generate(random::nextDouble)
                .limit(lengths.size())
                .sorted()
                .toArray();
        long downBefore = 0;
        for (int i = 0; i < lengths.size(); i++) {
            Instant from = within.from().plusMillis((long) (upBefore[i] * (whole - down)) + downBefore);
            spells.add(new Planned(within.port(), within.kind(), from, from.plusMillis(lengths.get(i)), 1));
            downBefore += lengths.get(i);
        }
    }

    void hangFor(Duration length) {
        if (length.isNegative()) {
            throw new InvalidInputException("hangFor", "must not be negative");
        }
        hang = length;
    }

    synchronized List<Spell> spells() {
        return List.copyOf(spells);
    }

    synchronized List<Strike> strikes() {
        return List.copyOf(strikes);
    }

    synchronized int choose(int among) {
        return random.nextInt(among);
    }

    /** How this call is to fail, if it is. A hang has had its time when this returns. */
    Optional<Kind> strike(Port port, String call) {
        return strike(port, call, ALL_KINDS);
    }

    Optional<Kind> strike(Port port, String call, Set<Kind> possible) {
        Optional<Kind> kind = draw(port, call, possible);
        if (kind.equals(Optional.of(Kind.HANG))) {
            hang();
        }
        return kind;
    }

    private synchronized Optional<Kind> draw(Port port, String call, Set<Kind> possible) {
        Instant now = clock.instant();
        for (Spell spell : spells) {
            if (spell.port() == port
                    && now.isBefore(spell.until())
                    && !now.isBefore(spell.from())
                    && possible.contains(spell.kind())
                    && random.nextDouble() < spell.share()) {
                strikes.add(new Struck(now, spell, call));
                return Optional.of(spell.kind());
            }
        }
        return Optional.empty();
    }

    private void hang() {
        try {
            if (clock instanceof SimulatedClock simulated) {
                simulated.pause(hang);
            } else {
                Thread.sleep(hang.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    <P> P wrap(Port port, Class<P> type, P part) {
        return Proxies.around(type, part, (method, arguments, real) -> call(port, method.getName(), real));
    }

    /** Makes a call that fails as a host's own code would: with the JDK's exceptions. */
    <T extends @Nullable Object, E extends Throwable> @Nullable T call(Port port, String name, Call<T, E> real)
            throws E {
        Kind kind = strike(port, name).orElse(null);
        if (kind == null) {
            return real.make();
        }
        if (kind == Kind.LOST_ANSWER || kind == Kind.GARBAGE) {
            real.make();
        }
        if (kind == Kind.GARBAGE && port != Port.LISTENER) {
            return null;
        }
        if (kind == Kind.GARBAGE) {
            throw new NoClassDefFoundError(describe(kind));
        }
        throw failure(kind);
    }

    static RuntimeException failure(Kind kind) {
        return switch (kind) {
            case OUTAGE -> new UncheckedIOException(new ConnectException(describe(kind)));
            case HANG -> new UncheckedIOException(new SocketTimeoutException(describe(kind)));
            case LOST_ANSWER -> new UncheckedIOException(new IOException(describe(kind)));
            case GARBAGE -> new IllegalStateException(describe(kind));
            case REFUSAL -> new SecurityException(describe(kind));
        };
    }

    static String describe(Kind kind) {
        return "injected fault: "
                + switch (kind) {
                    case OUTAGE -> "connection refused";
                    case HANG -> "timed out";
                    case LOST_ANSWER -> "connection reset";
                    case GARBAGE -> "garbage";
                    case REFUSAL -> "not allowed";
                };
    }
}
