package dev.watchpost.benchmarks.similar;

import dev.watchpost.benchmarks.similar.Reports.Report;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;

/** The peer: Lucene's own ranking with its English analyzer, on an index that holds only the earlier reports. */
final class Bm25 implements AutoCloseable {
    private final IndexWriter index =
            new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig(new EnglishAnalyzer()));
    private final Deque<Report> unindexed;

    Bm25(Reports reports) throws IOException {
        unindexed = new ArrayDeque<>(reports.all());
    }

    /** Ask oldest first. */
    List<String> top(int count, Report report) {
        try {
            while (unindexed.element().isBefore(report)) {
                Report earlier = unindexed.remove();
                index.addDocument(List.of(
                        new StoredField("id", earlier.id()), new TextField("text", earlier.text(), Field.Store.NO)));
            }
            try (DirectoryReader reader = DirectoryReader.open(index)) {
                Query anyWord = new QueryBuilder(index.getAnalyzer()).createBooleanQuery("text", report.text());
                List<String> ids = new ArrayList<>();
                for (ScoreDoc hit : new IndexSearcher(reader).search(anyWord, count).scoreDocs) {
                    ids.add(reader.storedFields().document(hit.doc).get("id"));
                }
                return ids;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        index.close();
    }
}
