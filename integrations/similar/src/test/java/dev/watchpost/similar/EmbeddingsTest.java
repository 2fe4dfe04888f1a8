package dev.watchpost.similar;

import static dev.watchpost.similar.Tickets.ALL;
import static dev.watchpost.similar.Tickets.find;
import static dev.watchpost.similar.Tickets.scores;
import static dev.watchpost.similar.Tickets.subjects;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.watch.WatchSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The model here is a script. A real one is measured in the benchmarks. */
class EmbeddingsTest {
    private final List<List<String>> calls = new ArrayList<>();

    private List<float[]> model(List<String> texts) {
        calls.add(texts);
        return texts.stream()
                .map(text -> text.matches(".*(wire|transfer).*") ? new float[] {3, 0} : new float[] {-1, 2})
                .toList();
    }

    @Test
    void aScoreIsTheMeanOfWordsAndMeaning() {
        WatchSource data = SimilarTickets.over(Tickets.of("card lost", "transfer delayed", "wire late", " "))
                .embeddings(this::model)
                .build();

        List<ObjectNode> found = find(data, ALL, "wire late");

        assertThat(subjects(found)).containsExactly("3", "2", "1", "4");
        assertThat(scores(found)).containsExactly(1.0, 0.5, 0.0, 0.0);
    }

    @Test
    void eachTextIsEmbeddedOnceInBatches() {
        Tickets tickets = Tickets.of("", "same", "same");
        IntStream.range(0, 100).forEach(i -> tickets.add("ticket " + i));
        WatchSource data = SimilarTickets.over(tickets).embeddings(this::model).build();

        find(data, ALL, "wire");
        tickets.add("wire");
        find(data, ALL, "transfer");

        assertThat(calls).allMatch(texts -> texts.size() <= Embeddings.BATCH).hasSize(4);
        assertThat(calls.stream().flatMap(List::stream)).hasSize(103).doesNotHaveDuplicates();
    }

    @Test
    void theCacheKeepsToItsSize() {
        Tickets tickets = new Tickets();
        IntStream.range(0, 100).forEach(i -> tickets.add("ticket " + i));
        WatchSource data = SimilarTickets.over(tickets)
                .embeddings(this::model)
                .cacheBytes(5_000)
                .build();
        List<ObjectNode> first = find(data, ALL, "ticket 7");
        calls.clear();

        assertThat(find(data, ALL, "ticket 7")).isEqualTo(first);
        assertThat(calls.stream().flatMap(List::stream)).hasSizeGreaterThan(80);
    }

    @Test
    void aModelThatHangsIsLeftBehind() {
        Semaphore answer = new Semaphore(0);
        WatchSource data = SimilarTickets.over(Tickets.of("card"))
                .embeddings(texts -> {
                    answer.acquireUninterruptibly();
                    return List.of();
                })
                .embeddingTimeLimit(Duration.ofMillis(50))
                .build();

        assertThatThrownBy(() -> find(data, ALL, "wire"))
                .isInstanceOf(PassingFault.class)
                .hasMessage("the embedding model did not answer within 50 ms");
        answer.release();
    }

    static Stream<Function<List<String>, List<float[]>>> faults() {
        return Stream.of(
                texts -> {
                    throw new IllegalStateException("401 for the key sk-secret");
                },
                texts -> null,
                texts -> List.of(),
                texts -> Arrays.asList(new float[texts.size()][]),
                texts -> Arrays.asList(new float[texts.size()][2]),
                texts -> texts.stream().map(text -> new float[] {1, Float.NaN}).toList(),
                texts -> texts.stream()
                        .map(text -> text.equals("wire") ? new float[] {1, 1, 1} : new float[] {1, 1})
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultOfTheModelFailsTheSearchAndLeavesNoTrace(Function<List<String>, List<float[]>> faulty) {
        AtomicBoolean mended = new AtomicBoolean();
        WatchSource data = SimilarTickets.over(Tickets.of("card", "transfer"))
                .embeddings(texts -> mended.get() ? model(texts) : faulty.apply(texts))
                .build();

        assertThatThrownBy(() -> find(data, ALL, "wire"))
                .isInstanceOf(PassingFault.class)
                .hasMessageContaining("the embedding model")
                .hasMessageNotContaining("sk-secret");

        mended.set(true);
        assertThat(scores(find(data, ALL, "wire"))).containsExactly(0.5, 0.0);
    }
}
