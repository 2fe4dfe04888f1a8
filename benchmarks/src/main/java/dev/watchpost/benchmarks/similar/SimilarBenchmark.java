package dev.watchpost.benchmarks.similar;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.onnx.allminilml6v2q.AllMiniLmL6V2QuantizedEmbeddingModel;
import dev.watchpost.benchmarks.Checks;
import dev.watchpost.benchmarks.Figure;
import dev.watchpost.benchmarks.Jmh;
import dev.watchpost.benchmarks.similar.Reports.Report;
import dev.watchpost.similar.SimilarTickets;
import dev.watchpost.tools.SqlData;
import dev.watchpost.watch.Similar;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.sqlite.SQLiteDataSource;

/**
 * Ranks each of Apache Hadoop's bug reports that has an earlier duplicate among all earlier reports, through SQL as an
 * agent would. The reports are from GitBugs (Patil 2025, arXiv:2504.09651, CC BY 4.0), and Hadoop's contributors marked
 * the duplicates.
 */
public final class SimilarBenchmark {
    private static final Path REPORTS = Path.of("../shared/data/duplicates/hadoop.csv.gz");
    private static final Similar EARLIER = Similar.among("""
            SELECT id AS subject, body AS text FROM tickets
            WHERE opened_at < (SELECT opened_at FROM tickets WHERE id = :subject)""");
    private static final int SMOKE_REPORTS = 150;
    private static final int ROUNDS = 60;

    private SimilarBenchmark() {}

    public static Map<String, Figure> measure(Jmh jmh) throws IOException, SQLException {
        Reports reports = jmh.smoke() ? Reports.read(REPORTS).oldest(SMOKE_REPORTS) : Reports.read(REPORTS);
        Path file = Files.createTempFile("reports", ".db");
        try (Bm25 bm25 = new Bm25(reports)) {
            SQLiteDataSource database = new SQLiteDataSource();
            database.setUrl("jdbc:sqlite:" + file);
            reports.store(database);
            SqlData data = SqlData.readOnly(database).allow("tickets").build();
            WatchSource words = SimilarTickets.over(data).build();
            WatchSource both = SimilarTickets.over(data).embeddings(miniLm()).build();
            Report newest = reports.all().get(reports.all().size() - 1);
            int rounds = jmh.smoke() ? 1 : ROUNDS;

            Map<String, Figure> figures = new TreeMap<>();
            figures.put(
                    "similar.reports",
                    Figure.single(reports.withEarlierDuplicate().size()));
            figures.put("similar.bm25", share(reports, report -> bm25.top(EARLIER.top(), report)));
            figures.put("similar.words", share(reports, report -> closest(words, report)));
            figures.put("similar.both", share(reports, report -> closest(both, report)));
            figures.put("similar.words.time", againstReading(words, newest, rounds));
            figures.put("similar.both.time", againstReading(both, newest, rounds));
            return figures;
        } finally {
            Files.delete(file);
        }
    }

    private static Figure share(Reports reports, Function<Report, List<String>> search) {
        double share = reports.shareFound(search);
        return new Figure(
                share,
                1.96
                        * Math.sqrt(share
                                * (1 - share)
                                / reports.withEarlierDuplicate().size()));
    }

    /** A whole search, its query included, as a multiple of the query alone. The first half of the rounds warm up. */
    private static Figure againstReading(WatchSource data, Report report, int rounds) {
        List<String> first = closest(data, report);
        List<Double> ratios = IntStream.range(0, 2 * rounds)
                .mapToObj(round -> {
                    long start = System.nanoTime();
                    List<ObjectNode> rows = new ArrayList<>();
                    data.stream(request(report), rows::add);
                    long read = System.nanoTime();
                    Checks.same("the closest, from the cache", first, closest(data, report));
                    return (double) (System.nanoTime() - read) / (read - start);
                })
                .toList();
        return Figure.mean(ratios.subList(rounds, 2 * rounds), ratio -> ratio);
    }

    private static List<String> closest(WatchSource data, Report report) {
        return data.findSimilar(EARLIER, report.text(), request(report)).stream()
                .map(candidate -> candidate.path("subject").asText())
                .toList();
    }

    private static WatchRequest request(Report report) {
        return WatchRequest.of(EARLIER.among(), "default", Instant.EPOCH).withSubject(report.id());
    }

    private static Function<List<String>, List<float[]>> miniLm() {
        // The model is in its jar; without this, its tokenizer would look for updates and report its use.
        System.setProperty("ai.djl.offline", "true");
        EmbeddingModel model = new AllMiniLmL6V2QuantizedEmbeddingModel(Runnable::run);
        return texts -> model.embedAll(texts.stream().map(TextSegment::from).toList()).content().stream()
                .map(Embedding::vector)
                .toList();
    }
}
