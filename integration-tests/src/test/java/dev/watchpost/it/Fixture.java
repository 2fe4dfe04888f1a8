package dev.watchpost.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.Locale;

/** A store as a release left it: plain SQL for each database, which is checked in and never written again. */
enum Fixture {
    FORMAT_1("format-1", "rows"),
    /** The same application as format 1's, on the tables of format 2. */
    FORMAT_2("format-2", "rows"),
    /** What format 1 had no place for. */
    ADDED_IN_FORMAT_2("format-2", "added-rows");

    private final Path folder;
    private final String rows;

    Fixture(String folder, String rows) {
        this.folder = Path.of("src/test/resources", folder);
        this.rows = rows;
    }

    String schema(Db db) throws IOException {
        return Files.readString(file(db, "schema"));
    }

    Db.Place load(Db db, Path scratch) throws IOException, SQLException {
        Db.Place place = SqlDump.emptyPlace(db, scratch);
        SqlDump.load(place, schema(db) + Files.readString(file(db, rows)));
        return place;
    }

    void write(Db db, Db.Place place) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(file(db, rows), SqlDump.rows(db, place), StandardOpenOption.CREATE_NEW);
        Files.writeString(file(db, "schema"), SqlDump.schema(db));
    }

    private Path file(Db db, String part) {
        return folder.resolve(db.name().toLowerCase(Locale.ROOT) + "-" + part + ".sql");
    }
}
