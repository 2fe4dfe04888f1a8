package dev.watchpost.run.internal.scan;

import dev.watchpost.trail.internal.TrailRow;
import java.util.List;

/**
 * All that a scan has to say. A run that is resumed has only the findings.
 *
 * @param skipped the trail's entries for rows that it left out
 * @param covered the ids of owed work that was there before the queries began, and has no row that they left out
 */
public record ScanResult(Findings findings, List<TrailRow> skipped, List<String> covered) {
    public static final ScanResult NONE = new ScanResult(Findings.NONE, List.of(), List.of());
}
