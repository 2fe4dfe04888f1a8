package dev.watchpost.benchmarks.similar;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import javax.sql.DataSource;

/** Bug reports, oldest first, with the duplicates that their project marked. */
record Reports(List<Report> all) {
    /** @param group the same for reports that are duplicates of one another */
    record Report(String id, String created, String group, String title, String text) {
        boolean isBefore(Report other) {
            return created.compareTo(other.created) < 0;
        }
    }

    static Reports read(Path gzippedCsv) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(gzippedCsv));
                MappingIterator<Report> rows = new CsvMapper()
                        .readerFor(Report.class)
                        .with(CsvSchema.emptySchema().withHeader())
                        .readValues(in)) {
            return new Reports(rows.readAll().stream()
                    .sorted(Comparator.comparing(Report::created))
                    .toList());
        }
    }

    Reports oldest(int count) {
        return new Reports(all.subList(0, count));
    }

    /** The share of the reports with an earlier duplicate for which a search finds one. It is asked oldest first. */
    double shareFound(Function<Report, List<String>> search) {
        return withEarlierDuplicate().stream()
                .mapToInt(report -> search.apply(report).stream().anyMatch(earlierDuplicates(report)::contains) ? 1 : 0)
                .average()
                .orElseThrow();
    }

    List<Report> withEarlierDuplicate() {
        return all.stream()
                .filter(report -> !earlierDuplicates(report).isEmpty())
                .toList();
    }

    /** Fills the table {@code tickets}, which does not say what is a duplicate. */
    void store(DataSource database) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement ddl = connection.createStatement()) {
            connection.setAutoCommit(false);
            ddl.execute("CREATE TABLE tickets (id TEXT PRIMARY KEY, opened_at TEXT, body TEXT)");
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO tickets VALUES (?, ?, ?)")) {
                for (Report report : all) {
                    insert.setString(1, report.id());
                    insert.setString(2, report.created());
                    insert.setString(3, report.text());
                    insert.execute();
                }
            }
            connection.commit();
        }
    }

    private Set<String> earlierDuplicates(Report report) {
        return all.stream()
                .filter(other -> other.group().equals(report.group()) && other.isBefore(report))
                .map(Report::id)
                .collect(Collectors.toSet());
    }
}
