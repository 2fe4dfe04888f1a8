package dev.watchpost.demo.log;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file that are not blank, one at a time. */
final class CsvRows implements Closeable {
    record Row(int line, List<String> cells) {}

    private static final CsvFactory CSV =
            CsvFactory.builder().enable(CsvParser.Feature.TRIM_SPACES).build();

    private final Path file;
    private final CsvParser parser;

    private CsvRows(Path file, CsvParser parser) {
        this.file = file;
        this.parser = parser;
    }

    static CsvRows open(Path file, char separator) throws IOException {
        InputStream bytes = InputFiles.open(file);
        try {
            boolean zipped = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
            CsvParser parser = CSV.createParser(zipped ? new GZIPInputStream(bytes) : bytes);
            parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
            return new CsvRows(file, parser);
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    /** The next row, or null after the last. */
    @Nullable
    Row next() {
        int line = 1;
        try {
            while (parser.nextToken() == JsonToken.START_ARRAY) {
                line = parser.currentLocation().getLineNr();
                var cells = new ArrayList<String>();
                while (parser.nextToken() == JsonToken.VALUE_STRING) {
                    cells.add(parser.getText());
                }
                if (!cells.stream().allMatch(cell -> Cells.value(cell).isEmpty())) {
                    return new Row(line, cells);
                }
            }
            return null;
        } catch (IOException e) {
            throw InputFiles.unreadable(file + ":" + line, e);
        }
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
