package dev.watchpost.api;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A listing that is checked in. */
record ListingFile(Path path) {
    /** Which differences are written to the file instead of failing the check. */
    enum Update {
        NOTHING,
        ADDITIONS,
        EVERYTHING;

        /** What {@code api/update} has asked for, if it started this test. */
        static Update requested() {
            return valueOf(System.getProperty("api.update", "nothing").toUpperCase(Locale.ROOT));
        }
    }

    void check(Listing current, Update update) throws IOException {
        Listing promised = Listing.parse(Files.exists(path) ? Files.readString(path) : "");
        if (update != Update.EVERYTHING) {
            requireNone(current.breaksSince(promised), "these changes would break a host; see docs/compatibility.md");
        }
        if (update == Update.NOTHING) {
            requireNone(current.additionsSince(promised), "these are new; to keep them for ever, run api/update");
        } else {
            Files.writeString(path, current.text());
        }
    }

    private void requireNone(List<String> differences, String advice) {
        if (!differences.isEmpty()) {
            throw new AssertionError(path.getFileName() + ": " + advice + "\n  " + String.join("\n  ", differences));
        }
    }
}
