package dev.watchpost.run.internal.scan;

import dev.watchpost.trail.internal.TrailRow;
import java.util.List;

/**
 * All that a scan has to say.
 *
 * @param skipped the trail's entries for rows that it left out
 */
public record ScanResult(Findings findings, List<TrailRow> skipped) {
    public static final ScanResult NONE = new ScanResult(Findings.NONE, List.of());
}
