package dev.watchpost.dispatch.retention;

import java.util.List;

/** Removes a subject or a tenant from all tables. */
public interface ErasureTable {
    /** The ids of the runs that are about the subject, or that the trail, an alert or an approval ties to it, with their workflows. */
    List<String> runsThatSaw(String tenant, String subject);

    /** Removes every row filed under the subject, and the inputs, outputs and transcripts of these runs. */
    void eraseSubject(String tenant, String subject, List<String> runIds, ErasureCounts counts);

    void eraseTenant(String tenant);
}
