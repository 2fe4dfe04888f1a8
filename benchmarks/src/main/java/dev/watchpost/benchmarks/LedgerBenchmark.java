package dev.watchpost.benchmarks;

import dev.watchpost.internal.Text;
import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.TagKey;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.ref.Reference;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.infra.ThreadParams;

/** The time for some threads to claim a million keys between them, for the first time or again. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 10)
@Fork(
        value = 2,
        jvmArgs = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
@SuppressWarnings("NullAway.Init") // JMH sets the fields up.
public class LedgerBenchmark {
    private static final List<String> TENANTS = List.of("north", "east", "south", "west");
    private static final List<String> TAGS = List.of("auditor/stale-10bd", "watcher/three-plus-agents");
    private static final String OWNER = "first-alert";
    private static final String RIVAL = "second-alert";

    @Param
    public Ledgers ledger;

    @Param({"false", "true"})
    public boolean repeated;

    @Param("1000000")
    public int keyCount;

    private List<TagKey> keys;
    private Ledgers.Claims claims;

    static Map<String, Figure> measure(Jmh jmh) throws Exception {
        int keyCount = jmh.smoke() ? 10_000 : 1_000_000;
        checkAnswers();
        Map<String, Figure> figures = new TreeMap<>();
        for (int threads : List.of(1, 2)) {
            Jmh.Scores millis = jmh.run(
                    LedgerBenchmark.class,
                    options -> options.threads(threads).param("keyCount", String.valueOf(keyCount)));
            for (boolean repeated : List.of(false, true)) {
                Figure ours = score(millis, Ledgers.WATCHPOST, repeated);
                Figure ratio = score(millis, Ledgers.CAFFEINE, repeated).over(ours);
                String id = "ledger.memory." + (repeated ? "repeated" : "first") + threads;
                figures.put(id, ratio);
                figures.put(id + ".watchpost.ms", ours);
                figures.merge("ledger.memory", ratio, Figure::orLower);
                figures.merge(
                        "ledger.memory.bare",
                        score(millis, Ledgers.CONCURRENT_HASH_MAP, repeated).over(ours),
                        Figure::orLower);
            }
        }
        for (Ledgers ledger : Ledgers.values()) {
            figures.put("ledger.memory.bytes." + Text.name(ledger), Figure.single(bytesPerClaim(ledger, keyCount)));
        }
        figures.putAll(JdbcLedgerBenchmark.measure(jmh.smoke()));
        return figures;
    }

    @Setup(Level.Trial)
    public void makeKeys() {
        keys = shuffledKeys(keyCount);
    }

    @Setup(Level.Iteration)
    public void makeLedger() {
        claims = ledger.create();
        if (repeated) {
            // Equal keys, not the same objects: a second alert brings its own, and a map must compare them.
            shuffledKeys(keyCount).forEach(key -> claims.claim(key, OWNER, Instant.EPOCH));
        }
        ManagementFactory.getMemoryMXBean().gc();
    }

    @Benchmark
    public void claim(ThreadParams thread, Blackhole answers) {
        for (int i = thread.getThreadIndex(); i < keys.size(); i += thread.getThreadCount()) {
            answers.consume(claims.claim(keys.get(i), RIVAL, Instant.EPOCH));
        }
    }

    private static Figure score(Jmh.Scores scores, Ledgers ledger, boolean repeated) {
        return scores.of("claim", Map.of("ledger", ledger.name(), "repeated", String.valueOf(repeated)));
    }

    /** Two tags on each subject, over four tenants. */
    private static TagKey key(int number) {
        int subject = number / TAGS.size();
        return new TagKey(TENANTS.get(subject % TENANTS.size()), "INC" + subject, TAGS.get(number % TAGS.size()));
    }

    private static List<TagKey> shuffledKeys(int count) {
        List<TagKey> keys = IntStream.range(0, count)
                .mapToObj(LedgerBenchmark::key)
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(keys, new Random(1));
        return keys;
    }

    private static void checkAnswers() {
        List<Ledgers.Claims> ledgers =
                Stream.of(Ledgers.values()).map(Ledgers::create).toList();
        Random random = new Random(1);
        for (int second = 0; second < 10_000; second++) {
            TagKey key = key(random.nextInt(2000));
            String owner = random.nextBoolean() ? OWNER : RIVAL;
            Instant now = Instant.ofEpochSecond(second);
            List<Claim> answers =
                    ledgers.stream().map(one -> one.claim(key, owner, now)).toList();
            if (Set.copyOf(answers).size() != 1) {
                throw new IllegalStateException("the ledgers disagree on " + key + ": " + answers);
            }
        }
    }

    /** What stays on the heap, keys included; the owner and the time are shared, and so left out. */
    private static double bytesPerClaim(Ledgers ledger, int count) {
        long before = heapInUse();
        Ledgers.Claims claims = ledger.create();
        IntStream.range(0, count).forEach(number -> claims.claim(key(number), OWNER, Instant.EPOCH));
        try {
            return (heapInUse() - before) / (double) count;
        } finally {
            Reference.reachabilityFence(claims);
        }
    }

    private static long heapInUse() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
