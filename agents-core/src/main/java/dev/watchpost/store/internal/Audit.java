package dev.watchpost.store.internal;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** Writes a tenant's audit record in one author's name. Every change that a host or a person makes goes through it. */
public record Audit(String tenant, String author, InstantSource clock) {
    /** The author of a change through the Java API, where the host has named nobody. */
    public static final String HOST = "host";

    // The actions that queries look for, and so are stored names.
    public static final String FORGOT_TAGS = "forgot tags";
    public static final String OVERWROTE_EDIT = "overwrote an edit of";
    public static final String FOUND_NO_FILE = "found no file for";
    public static final String PAUSED_WITHOUT_FILE = "paused, for lack of a file,";

    private static final int MAX_TEXT = 300;
    private static final int MAX_NAME = 200;

    /** A person's name as it is stored. */
    public static String personNamed(String setting, String name) {
        if (name.isBlank() || name.length() > MAX_NAME) {
            throw new InvalidInputException(setting, "must name somebody, in at most " + MAX_NAME + " characters");
        }
        return Text.clean(name.strip());
    }

    /** The same record in another name, for a method that is told who calls it. */
    public Audit by(String other) {
        return new Audit(tenant, other, clock);
    }

    /**
     * Records a change in the transaction that makes it. The entry outlasts retention, so it quotes no ticket.
     *
     * @param action as in "paused agent"
     * @param agent the slug of the agent or workflow concerned, if one is
     */
    public void record(Tx tx, String action, String target, @Nullable String agent) {
        record(tx, action, target, agent, null);
    }

    /** Records a change to a subject. Erasing the subject removes the entry. */
    public void recordAbout(Tx tx, String action, String subject) {
        record(tx, action, subject, null, subject);
    }

    /** Records a change whose target says more than its subject, if it has one. */
    public void record(Tx tx, String action, String target, @Nullable String agent, @Nullable String subject) {
        tx.table(AuditTable.class)
                .add(
                        tenant,
                        clock.instant(),
                        Text.cut(author, MAX_TEXT),
                        Text.cut(action, MAX_TEXT),
                        Text.cut(target, MAX_TEXT),
                        agent == null ? null : Text.cut(agent, MAX_TEXT),
                        subject);
    }
}
