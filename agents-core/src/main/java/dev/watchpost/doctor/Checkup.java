package dev.watchpost.doctor;

import java.util.List;

/** What a part is going to be used for, and where it notes what it finds. No note may hold a secret. Hosts do not implement this. */
public interface Checkup {
    /** The tenant whose set-up is checked. */
    String tenant();

    /** For a notifier, the channels that it will be asked to post to. Empty for other parts. */
    List<String> channels();

    /** Notes something that is in order. */
    void ok(String finding);

    /** Notes something that works, but may cost an alert or money one day, and what to change. */
    void warn(String finding, String remedy);

    /** Notes something that will not work, and what to change. */
    void fail(String finding, String remedy);
}
