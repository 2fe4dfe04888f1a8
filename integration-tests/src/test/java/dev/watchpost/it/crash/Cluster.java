package dev.watchpost.it.crash;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The nodes, and the things that happen to them. */
final class Cluster implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(3);

    final Reports reports = new Reports();

    private final List<NodeProcess> nodes = new CopyOnWriteArrayList<>();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Supplier<List<String>> arguments;
    private final Path log;
    private volatile NodeProcess frozen;

    Cluster(int size, Supplier<List<String>> arguments, Path log) {
        this.arguments = arguments;
        this.log = log;
        IntStream.range(0, size).forEach(unused -> nodes.add(launch()));
    }

    boolean hasFrozenNode() {
        return frozen != null;
    }

    /** Waits for a node to be up, and starts again any that could not, as a supervisor would. */
    private NodeProcess readyNode(Random random) {
        return await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .pollInSameThread()
                .until(
                        () -> {
                            replaceDead();
                            List<NodeProcess> ready = nodes.stream()
                                    .filter(node -> node.isReady() && !node.equals(frozen))
                                    .toList();
                            return ready.isEmpty() ? null : ready.get(random.nextInt(ready.size()));
                        },
                        Objects::nonNull);
    }

    synchronized void replaceDead() {
        nodes.replaceAll(node -> node.isAlive() ? node : launch());
    }

    void awaitAllReady() {
        await().atMost(PATIENCE).until(() -> {
            replaceDead();
            return nodes.stream().allMatch(NodeProcess::isReady);
        });
    }

    /** Posts until some node acknowledges, as a webhook's sender does. */
    void deliver(String body, Random random) throws InterruptedException {
        NodeProcess node = nodes.get(random.nextInt(nodes.size()));
        while (!post(node, body)) {
            node = readyNode(random);
        }
    }

    private boolean post(NodeProcess node, String body) throws InterruptedException {
        if (!node.isReady() || node.equals(frozen)) {
            return false;
        }
        HttpRequest request = HttpRequest.newBuilder(node.webhook())
                .timeout(Duration.ofSeconds(3))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        try {
            return http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() == 200;
        } catch (IOException e) {
            return false;
        }
    }

    void killOne(Random random) throws InterruptedException {
        readyNode(random).kill();
        replaceDead();
    }

    void restartAll() throws InterruptedException {
        for (NodeProcess node : nodes) {
            node.kill();
        }
        awaitAllReady();
    }

    /** Stops a node past its lease, until others have taken its runs, and says whether they took any. */
    boolean freeze(long pid, Runnable whenStopped) throws IOException, InterruptedException {
        NodeProcess victim =
                nodes.stream().filter(node -> node.pid() == pid).findFirst().orElseThrow();
        frozen = victim;
        victim.signal("STOP");
        whenStopped.run();
        Set<String> held = reports.inHand(victim.pid());
        Instant giveUp = Instant.now().plus(CrashNode.LEASE.multipliedBy(nodes.size() == 1 ? 2 : 30));
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> Instant.now().isAfter(giveUp)
                        || (!held.isEmpty() && Collections.disjoint(held, reports.inHand(victim.pid()))));
        Set<String> lost = new HashSet<>(held);
        lost.removeAll(reports.inHand(victim.pid()));
        reports.replaced(victim.pid(), lost);
        victim.signal("CONT");
        // Long enough for the thawed node to try its late writes while its successors still wait for the model.
        TimeUnit.MILLISECONDS.sleep(700);
        frozen = null;
        return !lost.isEmpty();
    }

    private NodeProcess launch() {
        return new NodeProcess(CrashNode.class, arguments.get(), log, reports);
    }

    @Override
    public synchronized void close() {
        nodes.forEach(node -> ProcessHandle.of(node.pid())
                .filter(unused -> node.isAlive())
                .ifPresent(ProcessHandle::destroyForcibly));
    }
}
