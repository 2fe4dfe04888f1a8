package dev.watchpost.similar;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.Batches;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Deadlines;
import dev.watchpost.time.internal.Timekeeper;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Compares texts by the host's embedding model, which is asked about each text once. Thread-safe. */
final class Embeddings {
    static final int BATCH = 64;

    private final Function<List<String>, List<float[]>> model;
    private final Duration timeLimit;
    private final TextCache<float[]> vectors;
    private final Deadlines deadlines = new Timekeeper(InstantSource.system()).deadlines();

    /** After a start, several runs miss the same thousands of texts. Taking turns, each finds what the last one paid for. */
    private final Semaphore fullBatches = new Semaphore(1, true);

    Embeddings(Function<List<String>, List<float[]>> model, Duration timeLimit, long cacheBytes) {
        this.timeLimit = timeLimit;
        this.model = model;
        this.vectors = new TextCache<>(cacheBytes, vector -> vector.length * Float.BYTES);
    }

    /** The cosine between the text and each of the others, in their order; 0 where it is less, or a text is blank. */
    double[] scores(String text, List<String> others) {
        double[] scores = new double[others.size()];
        if (text.isBlank() || others.isEmpty()) {
            return scores;
        }
        float[] wanted = requireNonNull(vectorsOf(List.of(text)).get(text));
        List<Integer> unseen = new ArrayList<>();
        for (int i = 0; i < scores.length; i++) {
            float[] known = vectors.find(others.get(i));
            if (known != null) {
                scores[i] = cosine(wanted, known);
            } else if (!others.get(i).isBlank()) {
                unseen.add(i);
            }
        }
        for (List<Integer> batch : Batches.of(unseen, BATCH)) {
            List<String> texts = batch.stream().map(others::get).toList();
            Map<String, float[]> found = batch.size() == BATCH ? inTurn(texts) : vectorsOf(texts);
            batch.forEach(i -> scores[i] = cosine(wanted, requireNonNull(found.get(others.get(i)))));
        }
        return scores;
    }

    private Map<String, float[]> inTurn(List<String> texts) {
        try {
            fullBatches.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw PassingFault.unavailable("the wait for the embedding model was interrupted", e);
        }
        try {
            return vectorsOf(texts);
        } finally {
            fullBatches.release();
        }
    }

    private Map<String, float[]> vectorsOf(List<String> texts) {
        Map<String, float[]> found = new HashMap<>();
        Set<String> unseen = new LinkedHashSet<>();
        for (String text : texts) {
            float[] known = vectors.find(text);
            if (known == null) {
                unseen.add(text);
            } else {
                found.put(text, known);
            }
        }
        List<String> asked = List.copyOf(unseen);
        List<float[]> answer = asked.isEmpty() ? List.of() : embed(asked);
        for (int i = 0; i < asked.size(); i++) {
            found.put(asked.get(i), answer.get(i));
            vectors.put(asked.get(i), answer.get(i));
        }
        return found;
    }

    private List<float[]> embed(List<String> texts) {
        List<float[]> answer;
        try {
            answer = deadlines.call("the embedding model", "", timeLimit, () -> model.apply(texts));
        } catch (CallFailed e) {
            throw PassingFault.unavailable(e.reason(), null);
        }
        if (answer.size() != texts.size()) {
            throw nonsense(answer.size() + " vectors for " + texts.size() + " texts");
        }
        return answer.stream().map(Embeddings::unit).toList();
    }

    private static float[] unit(float @Nullable [] vector) {
        double squares = 0;
        for (float part : vector == null ? new float[0] : vector) {
            squares += (double) part * part;
        }
        if (vector == null || squares == 0 || !Double.isFinite(squares)) {
            throw nonsense("a vector that is empty, all zeros or not a number");
        }
        double length = Math.sqrt(squares);
        float[] unit = new float[vector.length];
        for (int i = 0; i < unit.length; i++) {
            unit[i] = (float) (vector[i] / length);
        }
        return unit;
    }

    private double cosine(float[] one, float[] other) {
        if (one.length != other.length) {
            // Either may be the wrong one, and would fail every later search if it stayed.
            vectors.clear();
            throw nonsense("vectors of both " + one.length + " and " + other.length + " numbers");
        }
        double product = 0;
        for (int i = 0; i < one.length; i++) {
            product += one[i] * other[i];
        }
        return Math.max(0, product);
    }

    private static WatchpostException nonsense(String answer) {
        return PassingFault.unavailable("the embedding model answered with " + answer, null);
    }
}
