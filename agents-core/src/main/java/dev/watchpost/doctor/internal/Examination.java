package dev.watchpost.doctor.internal;

import dev.watchpost.doctor.Checkable;
import dev.watchpost.doctor.Checkup;
import dev.watchpost.doctor.Diagnosis;
import dev.watchpost.doctor.Diagnosis.Status;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.Text;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Deadlines;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The checkup of one part. Whatever the part does, hanging included, ends as a diagnosis. */
public final class Examination implements Checkup {
    private static final int MAX_FINDING = 1_000;
    private static final String UNREACHABLE = "check its address and credentials, and that it can be reached from here";

    private final String part;
    private final String tenant;
    private final List<String> channels;
    private final List<Diagnosis> found = new CopyOnWriteArrayList<>();

    public Examination(String part, String tenant, List<String> channels) {
        this.part = part;
        this.tenant = tenant;
        this.channels = List.copyOf(channels);
    }

    /** Lets the part check itself if it can, then runs the doctor's own check of it. */
    public List<Diagnosis> of(Object subject, Checkable more, Deadlines deadlines, Duration limit) {
        try {
            deadlines.onOwnThread("the " + part, "", limit, () -> {
                checkWith(subject instanceof Checkable itself ? List.of(itself, more) : List.of(more));
                return true;
            });
        } catch (CallFailed e) {
            fail(String.valueOf(e.getMessage()), "check its address, and any proxy or firewall on the way");
        }
        return List.copyOf(found);
    }

    /** Only our own exceptions are written to be shown; another's message may hold a secret. */
    private void checkWith(List<Checkable> checks) {
        try {
            checks.forEach(check -> check.checkUp(this));
        } catch (WatchpostException e) {
            fail(String.valueOf(e.getMessage()), UNREACHABLE);
        } catch (RuntimeException | LinkageError e) {
            fail("it threw " + e.getClass().getName(), UNREACHABLE);
        }
    }

    @Override
    public String tenant() {
        return tenant;
    }

    @Override
    public List<String> channels() {
        return channels;
    }

    @Override
    public void ok(String finding) {
        add(Status.OK, finding, "");
    }

    @Override
    public void warn(String finding, String remedy) {
        add(Status.WARNING, finding, remedy);
    }

    @Override
    public void fail(String finding, String remedy) {
        add(Status.FAILED, finding, remedy);
    }

    private void add(Status status, String finding, String remedy) {
        found.add(new Note(part, status, Text.cut(finding, MAX_FINDING), remedy));
    }

    private record Note(String part, Status status, String finding, String remedy) implements Diagnosis {
        @Override
        public String toString() {
            return status + " " + part + ": " + finding + (remedy.isEmpty() ? "" : ". To mend: " + remedy);
        }
    }
}
