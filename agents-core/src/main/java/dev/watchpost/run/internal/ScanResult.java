package dev.watchpost.run.internal;

import java.util.List;
import dev.watchpost.trail.internal.TrailRow;

/**
 * All that a scan has to say.
 *
 * @param skipped the trail's entries for rows that it left out
 */
record ScanResult(Findings findings, List<TrailRow> skipped) {
    static final ScanResult NONE = new ScanResult(Findings.NONE, List.of());
}
